"""This process's counts, in Prometheus's format."""

import os
from collections.abc import Iterator, Mapping
from itertools import accumulate
from typing import Final, get_args

from prometheus_client import CollectorRegistry, generate_latest
from prometheus_client.core import (
    CounterMetricFamily,
    GaugeMetricFamily,
    HistogramMetricFamily,
    Metric,
)
from prometheus_client.registry import Collector

from games import metrics
from games.service.service import Service
from signalling.wire import Outcome

CONTENT_TYPE: Final = "text/plain; version=0.0.4; charset=utf-8"


def report(service: Service, stored_tables: int | None) -> bytes:
    registry = CollectorRegistry()
    registry.register(_Counts(service, stored_tables))
    return generate_latest(registry)


class _Counts(Collector):
    def __init__(self, service: Service, stored_tables: int | None) -> None:
        self._rooms = service.open_rooms()
        self._stored_tables = stored_tables
        # Workers share a port, so each scrape reaches any one of them.
        self._process = str(os.getpid())

    def collect(self) -> Iterator[Metric]:
        stored = self._stored_tables
        yield GaugeMetricFamily("ono_store_up", "Whether the store answers.", stored is not None)
        if stored is not None:
            yield GaugeMetricFamily("ono_tables_stored", "Tables in the store.", stored)
        present = sum(len({g.attendee for g in room.guests} - {None}) for room in self._rooms)
        yield self._gauge("ono_tables_open", "Tables with a socket.", len(self._rooms))
        yield self._gauge("ono_players", "People at tables, watchers too.", present)
        yield self._moves()
        yield self._counter("ono_refusals", "Refusals.", "code", metrics.refusals)
        outcomes = {outcome: metrics.voice_outcomes[outcome] for outcome in get_args(Outcome)}
        yield self._counter("ono_voice_outcomes", "As browsers report them.", "outcome", outcomes)

    def _gauge(self, name: str, meaning: str, value: int) -> Metric:
        gauge = GaugeMetricFamily(name, meaning, labels=["process"])
        gauge.add_metric([self._process], value)
        return gauge

    def _counter(self, name: str, meaning: str, label: str, counts: Mapping[str, int]) -> Metric:
        counter = CounterMetricFamily(name, meaning, labels=["process", label])
        for key, count in counts.items():
            counter.add_metric([self._process, key], count)
        return counter

    def _moves(self) -> Metric:
        meaning = "From reading a move to having saved and sent it."
        histogram = HistogramMetricFamily("ono_move_seconds", meaning, labels=["process"])
        bounds = [*map(str, metrics.LATENCY_BOUNDS), "+Inf"]
        buckets = list(zip(bounds, accumulate(metrics.moves.counts), strict=True))
        histogram.add_metric([self._process], buckets, metrics.moves.seconds)
        return histogram
