"""The rules that make one estimate of many splits, and why one may give no number."""

from evalcore.errors import EvaluationError, require_choice
from evalcore.scoring.metrics import LOSSES, METRICS
from evalcore.scoring.scorers import Scoring, is_ours
from evalcore.splitting.splits import Splits

RULES = ("mean", "pooled", "per_example", ".632", ".632+")


def checked_rule(metric: Scoring, rule: str | None, splits: Splits) -> str:
    """`rule`, or else the metric's default. One that does not apply is refused."""
    rule = rule or (METRICS[metric].default_rule if is_ours(metric) else "mean")
    require_choice("rule", rule, RULES)
    if rule not in (allowed := _rules_for(metric)):
        raise EvaluationError(
            "rule_for_other_metric",
            "The rule {rule} does not apply to {metric}. Choose from: {choices}.",
            rule=rule,
            metric=str(metric),
            choices=", ".join(allowed),
        )
    if rule.startswith(".632") and (splits.train_sizes != splits.n).any():
        raise EvaluationError(
            "rule_needs_bootstrap",
            "The rule {rule} is for training sets of n draws. Use bootstrap splits.",
            rule=rule,
        )
    return rule


def _rules_for(metric: Scoring) -> tuple[str, ...]:
    if not is_ours(metric) or metric == "auc":
        return ("mean",)
    return RULES if metric in LOSSES else ("mean", "pooled")


def undefined_error(metric: Scoring) -> EvaluationError:
    if not is_ours(metric):
        return EvaluationError(
            "undefined_scorer",
            "The scorer {metric} gave no number on any test set. "
            "Use larger, stratified test sets or another metric.",
            metric=str(metric),
        )
    if metric == "auc":
        return EvaluationError(
            "undefined_auc",
            "AUC compares examples of different classes, and no test set here holds every class. "
            "Use larger, stratified test sets or another metric.",
        )
    if metric == "r2":
        return EvaluationError(
            "undefined_r2",
            "R² needs test examples with different targets, and these test sets have none. "
            "Use larger test sets or another metric.",
        )
    return EvaluationError(
        "undefined_ratio",
        "The metric {metric} is 0/0 here: no test example is positive, or none is predicted "
        "positive. Use another model, larger test sets or another metric.",
        metric=metric,
    )
