"""Reaches Spark, and runs statements there so that they can be shown and interrupted."""

import gc
import re
import signal
import threading
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

lazy from pyspark.sql.connect.client.retries import DefaultPolicy
lazy from pyspark.sql.pandas.types import from_arrow_schema

from basketql.common.errors import InputError, UnavailableError
from basketql.db.session import Session, ShowSql

# The rest of a run's memory is DuckDB's, for itemsets and rules.
_SHARE_FOR_LOCAL_SPARK = 0.7
_BYTES_BETWEEN_COLLECTIONS = 10_000_000
_END_OF_CAUSE = r"\n(?:\tat |JVM stacktrace|== SQL|Driver stacktrace)|SQLSTATE|;\s*\n"
_LOCAL = {
    "driver.bindAddress": "127.0.0.1",
    "driver.host": "127.0.0.1",
    "ui.enabled": "false",
    "sql.shuffle.partitions": "16",
}
# An executor that is let go takes its local checkpoints along. By default, one that has any is kept.
_IDLE_TIMEOUT = "spark.dynamicAllocation.cachedExecutorIdleTimeout"
_NEVER = "365d"
_TUNING = {
    # It would be the machine's. The others change no result.
    "spark.sql.session.timeZone": "UTC",
    # Groups beyond the first hash table's capacity take five times as long. Smaller partitions have fewer.
    "spark.sql.codegen.aggregate.fastHashMap.capacityBit": "21",
    "spark.sql.adaptive.advisoryPartitionSizeInBytes": "16m",
    # Arrow below this size becomes Java objects on the driver, which take many times the room.
    "spark.sql.execution.arrow.localRelationThreshold": "4m",
}


def is_from_spark(value: object) -> bool:
    return type(value).__module__.startswith("pyspark.")


def spark_cause(error: BaseException) -> str:
    """Spark's explanation on one line, without its plan and its stack."""
    # The failure of a task comes wrapped in others, and starts with its class in brackets.
    whole = str(error)
    start = re.search(r"\[[A-Z_]{6,}[A-Z_.]*] ", whole)
    text = re.split(_END_OF_CAUSE, whole[start.start() if start else 0 :])[0]
    return re.sub(r"(?i)(token=)[^;\s]+", r"\1***", " ".join(text.split()))[:600]


@contextmanager
def open_spark(spark: Any, memory_bytes: int, uses_metastore: bool) -> Iterator[Any]:
    """A caller's session is used as it is. One that is made from a URL is stopped after the block."""
    if not isinstance(spark, str):
        if not is_from_spark(spark) or not hasattr(spark, "catalog"):
            raise InputError(f"--spark must be a URL or, in Python, a SparkSession, not a {type(spark).__name__}.")
        _check_executors_stay(spark)
        yield spark
        return
    session = _start(spark, memory_bytes, uses_metastore)
    try:
        _check_executors_stay(session)
        yield session
    finally:
        with suppress(Exception):
            session.stop()


def _check_executors_stay(spark: Any) -> None:
    timeout = None
    # A managed Spark may hide its settings.
    with suppress(Exception):
        if str(spark.conf.get("spark.dynamicAllocation.enabled", None)).lower() == "true":
            timeout = spark.conf.get(_IDLE_TIMEOUT, None)
    if timeout and timeout != _NEVER:
        raise InputError(
            f"With dynamic allocation, this Spark lets an executor go after {timeout}, with the baskets that it holds. "
            f"Start it without {_IDLE_TIMEOUT}, or with that set to {_NEVER}."
        )


@contextmanager
def tuned(spark: Any) -> Iterator[None]:
    """Settings for the length of the block. One that the session has, or does not let us set, is left alone."""
    changed = []
    try:
        for name, value in _TUNING.items():
            with suppress(Exception):
                if spark.conf.get(name, None) is None:
                    changed.append(name)
                    spark.conf.set(name, value)
        yield
    finally:
        for name in changed:
            with suppress(Exception):
                spark.conf.unset(name)


def _start(url: str, memory_bytes: int, uses_metastore: bool) -> Any:
    try:
        from pyspark import SparkConf, SparkContext
        from pyspark.sql import SparkSession
    except ImportError as error:
        raise InputError("--spark needs PySpark. Install 'basketql[spark]' with pip.") from error
    if not re.match(r"local(\[|-cluster\[|$)|(sc|spark|k8s)://|yarn$", url):
        raise InputError(
            "--spark must be local[N], a master such as spark://host:7077 or yarn, or sc://host for Connect."
        )
    is_main = threading.current_thread() is threading.main_thread()
    on_interrupt = signal.getsignal(signal.SIGINT)
    try:
        if url.startswith("sc://"):
            return _connect(SparkSession, url)
        if SparkContext._active_spark_context:
            raise InputError("Spark is running in this process. Pass its SparkSession in place of the URL.")
        settings = {"master": url, "app.name": "basketql", "ui.showConsoleProgress": "false", "log.level": "ERROR"}
        settings[_IDLE_TIMEOUT.removeprefix("spark.")] = _NEVER
        if url.startswith("local"):
            megabytes = max(int(memory_bytes * _SHARE_FOR_LOCAL_SPARK) >> 20, 512)
            settings |= {"driver.memory": f"{megabytes}m", **_LOCAL}
        context = SparkContext(conf=SparkConf().setAll([(f"spark.{name}", value) for name, value in settings.items()]))
        # The default catalog starts empty, and forgets its tables at the end. Spark's shell uses Hive's too.
        if uses_metastore and not context.getConf().contains("spark.sql.catalogImplementation"):
            return SparkSession.builder.enableHiveSupport().getOrCreate()
        return SparkSession.builder.getOrCreate()
    except InputError:
        raise
    except Exception as error:
        needs = "" if url.startswith("sc://") else " It needs Java 17 or later."
        raise UnavailableError(f"Cannot reach Spark at {url.split(';')[0]}: {spark_cause(error)}{needs}") from None
    finally:
        # PySpark puts in a handler of its own.
        if is_main and on_interrupt:
            signal.signal(signal.SIGINT, on_interrupt)


def _connect(sessions: Any, url: str) -> Any:
    session = sessions.builder.remote(url).create()
    # By default, a server that is not there is tried for ten minutes.
    session.client.set_retry_policies([DefaultPolicy(max_retries=4)])
    session.sql("SELECT 1").collect()
    return session


class SparkLink:
    """What a `Session` needs of a connection. Only the jobs of this run are interrupted."""

    def __init__(self, spark: Any, show_sql: ShowSql | None) -> None:
        self.spark = spark
        self._sent_bytes = 0
        self.tag = f"basketql_{uuid.uuid4().hex[:12]}"
        if ".connect." not in type(spark).__module__:
            # A session's own tags do not reach the thread that collects rows as Arrow.
            context = spark.sparkContext
            calls = context.addJobTag, context.removeJobTag, context.cancelJobsWithTag
        else:
            calls = spark.addTag, spark.removeTag, spark.interruptTag
        self._add_tag, self._remove_tag, self._cancel = calls
        self._session = Session(self, show_sql)  # type: ignore[arg-type]

    def interrupt(self) -> None:
        with suppress(Exception):
            self._cancel(self.tag)

    def fetch[Result](self, sql: str, take: Callable[[Any], Result]) -> Result:
        """Give `take` the statement's DataFrame."""

        def work(_: object) -> Result:
            self._add_tag(self.tag)
            try:
                return take(self.spark.sql(sql))
            finally:
                self._remove_tag(self.tag)

        with self.errors():
            return self._session.fetch(sql, work)

    def frame_of(self, rows: Any) -> Any:
        """A DataFrame of an Arrow table. Spark Connect takes an empty one only with its schema."""
        # Java keeps what was sent until Python's references to it are gone, and those are in cycles.
        if self._sent_bytes > _BYTES_BETWEEN_COLLECTIONS:
            gc.collect()
            self._sent_bytes = 0
        self._sent_bytes += rows.nbytes
        return self.spark.createDataFrame(rows, from_arrow_schema(rows.schema, prefer_timestamp_ntz=True))

    @contextmanager
    def errors(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            if not type(error).__module__.startswith(("pyspark", "py4j", "grpc")):
                raise
            # The classes 22 and 42 of SQLSTATE are faults in data and in SQL. KD001 is a file that could not be read.
            is_input = re.search(
                "SQLSTATE: (22|42|KD(?!001))|is not a Parquet file|AccessDenied|Permission denied", str(error)
            )
            raise (InputError if is_input else UnavailableError)(f"Spark failed: {spark_cause(error)}") from error
