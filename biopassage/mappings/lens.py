"""Charts as Lens saves them. Each counts documents, whole or by the values of one field."""

from typing import Any, NamedTuple

Json = dict[str, Any]

LAYER = "layer"
_COUNT, _VALUES = "count", "values"
_IN_LAYER = {"layerId": LAYER, "layerType": "data"}


class Chart(NamedTuple):
    title: str
    field: str = ""
    """With none, the chart is one number."""
    size: int = 50


def lens_attributes(chart: Chart, counted: str) -> Json:
    columns = {_VALUES: _values(chart)} if chart.field else {}
    columns[_COUNT] = _column(counted, "count", "___records___", "number") | {"params": {"emptyAsNull": False}}
    kind, visualization = _visualization(chart)
    layer = {"columns": columns, "columnOrder": list(columns), "incompleteColumns": {}}
    return {
        "title": chart.title,
        "description": "",
        "visualizationType": kind,
        "state": {
            "datasourceStates": {"formBased": {"layers": {LAYER: layer}}},
            "visualization": visualization,
            "query": {"language": "kuery", "query": ""},
            "filters": [],
            "internalReferences": [],
            "adHocDataViews": {},
        },
    }


def _column(label: str, operation: str, field: str, data_type: str) -> Json:
    return {
        "label": label,
        "customLabel": True,
        "operationType": operation,
        "sourceField": field,
        "dataType": data_type,
        "isBucketed": operation == "terms",
        "scale": "ordinal" if operation == "terms" else "ratio",
    }


def _values(chart: Chart) -> Json:
    # Years are terms too: a histogram would choose its own interval, which may be part of a year.
    years = chart.field == "year"
    params = {
        "size": chart.size,
        "orderBy": {"type": "alphabetical", "fallback": False} if years else {"type": "column", "columnId": _COUNT},
        "orderDirection": "asc" if years else "desc",
        "otherBucket": False,
        "missingBucket": False,
        "parentFormat": {"id": "terms"},
    }
    return _column(chart.title, "terms", chart.field, "number" if years else "string") | {"params": params}


def _visualization(chart: Chart) -> tuple[str, Json]:
    if not chart.field:
        return "lnsMetric", _IN_LAYER | {"metricAccessor": _COUNT}
    if chart.field == "year":
        bars = _IN_LAYER | {"seriesType": "bar", "xAccessor": _VALUES, "accessors": [_COUNT]}
        legend = {"isVisible": False, "position": "right"}
        return "lnsXY", {"preferredSeriesType": "bar", "layers": [bars], "legend": legend, "valueLabels": "hide"}
    # A table, since the names of terms are too long for an axis.
    columns = [{"columnId": _VALUES, "oneClickFilter": True}, {"columnId": _COUNT, "width": 110}]
    return "lnsDatatable", _IN_LAYER | {"columns": columns}
