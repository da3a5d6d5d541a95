"""Every query and aggregation in the saved objects, read out of them as Kibana would and run on a real server."""

import json
from itertools import combinations

import pytest

from biopassage import Corpus
from biopassage.mappings.fields import mapping
from biopassage.mappings.saved_objects import saved_objects
from tests.kibana.seen import seen, stored
from tests.opensearch import call

# The attributes that Kibana's schemas allow, of those that we have any use for. It refuses others.
ALLOWED = {
    "index-pattern": {"title", "name", "sourceFilters", "fieldFormatMap"},
    "search": {"title", "description", "columns", "sort", "grid", "rowHeight", "kibanaSavedObjectMeta"},
    "lens": {"title", "description", "visualizationType", "state"},
    "dashboard": {
        *("title", "description", "panelsJSON", "optionsJSON", "controlGroupInput", "timeRestore"),
        "kibanaSavedObjectMeta",
    },
}


class Objects:
    def __init__(self, location):
        self.server = location.rpartition("/")[0]
        self.all = [*map(json.loads, Corpus(location).kibana.objects().splitlines())]

    def of(self, kind):
        found = [each for each in self.all if each["type"] == kind]
        assert found
        return found

    def referred(self, holder, name):
        [reference] = [each for each in holder["references"] if each["name"] == name]
        [target] = [each for each in self.of(reference["type"]) if each["id"] == reference["id"]]
        return target

    def search(self, view, body):
        return call("POST", f"{self.server}/{view['attributes']['title']}/_search", body)

    def buckets(self, view, terms, query=None):
        body = {"size": 0, "query": query or {"match_all": {}}, "aggs": {"0": {"terms": terms}}}
        return {each["key"]: each["doc_count"] for each in self.search(view, body)["aggregations"]["0"]["buckets"]}


@pytest.fixture
def objects(detected):
    return Objects(detected)


def translated(query):
    """The three forms of KQL that the objects use."""
    assert query["language"] == "kuery"
    if not query["query"]:
        return {"match_all": {}}
    field, value = query["query"].split(": ")
    return {"exists": {"field": field}} if value == "*" else {"term": {field: {"value": value}}}


def test_ids_are_unique_even_across_indexes_and_attributes_are_known():
    both = [*saved_objects("papers"), *saved_objects("reviews")]
    assert len({each["id"] for each in both}) == len(both)
    for each in both:
        assert each["attributes"].keys() <= ALLOWED[each["type"]]
        assert each["typeMigrationVersion"] and each["coreMigrationVersion"]


def test_each_view_shows_one_kind_of_document_and_no_bookkeeping(objects, detected):
    assert stored(detected, "receipt") == stored(detected, "article") == 3
    counts = {}
    for view in objects.of("index-pattern"):
        [(level, counts[level])] = objects.buckets(view, {"field": "level"}).items()
        hidden = [each["value"] for each in json.loads(view["attributes"]["sourceFilters"])]
        for hit in objects.search(view, {"_source": {"excludes": hidden}})["hits"]["hits"]:
            assert {"article", "text", "year"} <= hit["_source"].keys()
            assert hit["_source"].keys().isdisjoint({"digest", "position", "article_number", "run", "record"})
    totals = Corpus(detected).status()
    findings = stored(detected, "finding")
    assert counts == {"overview": 3, "paragraph": totals.paragraphs, "sentence": totals.sentences, "finding": findings}


def test_every_saved_search_finds_rows_and_names_real_columns(objects):
    for search in objects.of("search"):
        attributes = search["attributes"]
        source = json.loads(attributes["kibanaSavedObjectMeta"]["searchSourceJSON"])
        body = {
            "size": 500,
            "query": translated(source["query"]),
            "sort": [{field: order} for field, order in attributes["sort"]],
            "fields": attributes["columns"],
            "_source": False,
        }
        hits = objects.search(objects.referred(search, source["indexRefName"]), body)["hits"]["hits"]
        assert hits
        assert all(attributes["columns"][0] in hit["fields"] for hit in hits)
        assert set(attributes["columns"]) <= mapping()["properties"].keys()


def test_every_chart_counts_what_is_there(objects, detected):
    for chart in objects.of("lens"):
        state = chart["attributes"]["state"]
        [(layer_id, layer)] = state["datasourceStates"]["formBased"]["layers"].items()
        view = objects.referred(chart, f"indexpattern-datasource-layer-{layer_id}")
        documents = seen(detected, view["attributes"]["title"].rpartition(".")[2])
        assert all(f'"{name}"' in json.dumps(state["visualization"]) for name in [layer_id, *layer["columnOrder"]])
        *split, count = [layer["columns"][name] for name in layer["columnOrder"]]
        assert count["operationType"] == "count"
        query = translated(state["query"])
        assert objects.search(view, {"size": 0, "query": query})["hits"]["total"]["value"] == len(documents)
        for column in split:
            field, params = column["sourceField"], column["params"]
            order = {{"alphabetical": "_key", "column": "_count"}[params["orderBy"]["type"]]: params["orderDirection"]}
            found = objects.buckets(view, {"field": field, "size": params["size"], "order": order}, query)
            values = [value for each in documents for value in _listed(each[field])]
            assert found == {value: values.count(value) for value in values} != {}


def _listed(value):
    return value if isinstance(value, list) else [value]


def test_every_control_has_options_and_every_panel_a_place_of_its_own(objects):
    for dashboard in objects.of("dashboard"):
        attributes = dashboard["attributes"]
        controls = json.loads(attributes["controlGroupInput"]["panelsJSON"])
        for name, control in controls.items():
            view = objects.referred(dashboard, f"controlGroup_{name}:optionsListDataView")
            assert objects.buckets(view, {"field": control["explicitInput"]["fieldName"]})
        panels = json.loads(attributes["panelsJSON"])
        assert len(dashboard["references"]) == len(controls) + len(panels)
        for panel in panels:
            assert (
                objects.referred(dashboard, f"{panel['panelIndex']}:{panel['panelRefName']}")["type"] == panel["type"]
            )
        cells = [
            {(x, y) for x in range(at["x"], at["x"] + at["w"]) for y in range(at["y"], at["y"] + at["h"])}
            for at in (panel["gridData"] for panel in panels)
        ]
        assert all(one.isdisjoint(other) for one, other in combinations(cells, 2))
        assert max(x for panel in cells for x, _ in panel) == 47


def test_synonyms_reach_the_views(detected):
    typed = {"multi_match": {"query": "sirolimus", "type": "best_fields", "lenient": True}}
    found = seen(detected, "paragraphs", typed)
    assert found
    assert all("rapamycin" in each["text"].lower() for each in found)
