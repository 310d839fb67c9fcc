"""A run's findings, which are found while its other rows are saved."""

from collections.abc import Iterator, Mapping
from concurrent.futures import Future

from basketql.common.measures import CONFIDENCE, LIFT, LIFT_LOWER_BOUND, SUPPORT
from basketql.common.results import Rule
from basketql.db.background import result_of
from basketql.db.templates import render
from basketql.judge.findings import Finding
from basketql.store.schema import RULE_ID_FACTOR

_TABLE = "stored_findings"
_BEST_RULES = 5


class WithFindings(Mapping[str, str]):
    """A run's SELECT for each table. That of the findings is the last, and waits for them."""

    def __init__(self, contents: Mapping[str, str], by_segment: Future[dict[int, list[Finding]]]) -> None:
        self._contents = contents
        self._by_segment = by_segment

    def __iter__(self) -> Iterator[str]:
        return iter([*self._contents, _TABLE])

    def __len__(self) -> int:
        return len(self._contents) + 1

    def __getitem__(self, table: str) -> str:
        if table != _TABLE:
            return self._contents[table]
        rows = [
            {"segment_id": segment, "rank": rank, **_as_row(finding)}
            for segment, findings in result_of(self._by_segment).items()
            for rank, finding in enumerate(findings, start=1)
        ]
        return render("mining/stored_findings", rows=rows)

    @property
    def pooled(self) -> list[Finding]:
        return result_of(self._by_segment).get(0, [])

    def best_rules(self) -> list[Rule]:
        return list(map(_as_rule, self.pooled[:_BEST_RULES]))


def _as_rule(finding: Finding) -> Rule:
    rule = finding.rule
    measures = {measure.name: measure.of(rule.cells) for measure in (SUPPORT, CONFIDENCE, LIFT, LIFT_LOWER_BOUND)}
    antecedent = [item.label for item in rule.antecedent]
    return Rule(antecedent, [rule.consequent.label], rule.cells.both, sentence=finding.sentence, **measures)


def _as_row(finding: Finding) -> dict[str, object]:
    rule = finding.rule
    return {
        "rule_id": rule.antecedent_id * RULE_ID_FACTOR + rule.consequent_id,
        "sentence": finding.sentence,
        "antecedent": ", ".join(item.label for item in rule.antecedent),
        "consequent": rule.consequent.label,
        "related_items": ", ".join(item.label for item in finding.related) or None,
        "support_count": rule.cells.both,
        **{measure.name: measure.of(rule.cells) for measure in (SUPPORT, CONFIDENCE, LIFT)},
    }
