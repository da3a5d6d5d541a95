"""Parse GAF and GPAD files with ontobio, under all its rules, and print what it made of each as JSON.

    python ontobio_check.py ONTOLOGY.json FILE...

It runs in an interpreter of its own, since ontobio holds other packages at old versions.
"""

import json
import sys
from types import SimpleNamespace

ECO = {"EXP": 269, "IDA": 314, "IPI": 353, "IMP": 315, "IGI": 316, "IEP": 270, "TAS": 304, "NAS": 303}


def eco_mapping(url, **_):
    """ontobio asks the web for this when it is imported."""
    assert "gaf-eco-mapping" in url, url
    line = "ECO:{1:07}\t{0}\tDefault\n" if "derived" in url else "{0}\tDefault\tECO:{1:07}\n"
    text = "".join(line.format(*pair) for pair in ECO.items())
    return SimpleNamespace(status_code=200, text=text, close=lambda: None)


def main(ontology_file, *files):
    import requests

    requests.get = eco_mapping
    from ontobio.io.assocparser import AssocParserConfig, RuleSet
    from ontobio.io.gafparser import GafParser
    from ontobio.io.gpadparser import GpadParser
    from ontobio.ontol_factory import OntologyFactory

    ontology = OntologyFactory().create(ontology_file)
    found = []
    for file in files:
        config = AssocParserConfig(ontology=ontology, rule_set=RuleSet.ALL)
        parser = (GafParser if file.endswith(".gaf") else GpadParser)(config=config)
        rows = [
            [each.negated, *map(str, (each.relation, each.object.id, each.evidence.type))]
            for each in parser.parse(file, skipheader=True)
        ]
        faults = [f"{each['rule']}: {each['message']}" for each in parser.report.messages if each["level"] != "INFO"]
        found.append({"rows": rows, "faults": faults})
    print(json.dumps(found))


if __name__ == "__main__":
    main(*sys.argv[1:])
