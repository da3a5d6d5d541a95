"""The rows of the speed table that need a server."""

import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from unittest import mock

from timing import Timing, faster, medians, time_call, within

from biopassage import Corpus
from biopassage.engines.server import writer
from biopassage.engines.server.bulk import send_bulk
from biopassage.engines.server.connection import ServerRefusal


def server_rows(server, archive, runs, ours, peer, queries):
    url = f"{server.rstrip('/')}/biopassage-benchmark-{uuid.uuid4().hex}"
    connection = Corpus(url).engine.connection

    def delete():
        with suppress(ServerRefusal):
            connection.request("DELETE", "")

    def on_empty_index(measure):
        """Every contender starts from an index that has our mappings already."""

        def run():
            delete()
            with Corpus(url).engine.writing(create=True):
                pass
            return measure()

        return run

    def replay():
        with ThreadPoolExecutor(3) as senders:
            list(senders.map(partial(send_bulk, connection), bodies))
        connection.request("POST", "_refresh")

    try:
        # This run warms the server up, and keeps the request bodies, to see how fast it can take them at best.
        with mock.patch.object(writer, "send_bulk", wraps=send_bulk) as spy:
            Corpus(url).index(archive)
        bodies = [call.args[1] for call in spy.call_args_list]
        contenders = (
            partial(time_call, replay),
            peer("plain_bulk.py", url, archive),
            ours("index", archive, "--index", url),
        )
        ceiling, theirs, mine = medians(runs, *map(on_empty_index, contenders))
        faster("`index`, server", mine, "pubmed_parser + blingfire + bulk requests", theirs, 1.5)
        within("`index`, server", mine, "the server alone, on our ready requests", ceiling)
        for task, options in queries.items():
            _warm_query(Corpus(url), task, options, runs)
    finally:
        delete()


def _warm_query(corpus, task, options, runs):
    query = partial(getattr(corpus, task), **options)
    for _ in range(5):
        query()
    connection = corpus.engine.connection
    request, waits = connection.request, []

    def timed_request(*arguments):
        replies = []
        waits.append(time_call(lambda: replies.append(request(*arguments))).seconds)
        return replies[0]

    def requests_alone():
        waits.clear()
        with mock.patch.object(connection, "request", timed_request):
            query()
        return Timing(sum(waits))

    whole, waiting = medians(runs, partial(time_call, query), requests_alone)
    within(f"`{task}`, warm, server", whole, "its requests alone", waiting)
