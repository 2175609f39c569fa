"""The rows of `tactic lookup`, as they are printed on cards."""

from tactic.core.rulebook import Rules
from tactic.core.ruleset import ChartRow
from tactic.core.words import spoken, titled
from tactic.rules.streetfighter.arms import arm_named
from tactic.rules.streetfighter.maneuvers import maneuver_named
from tactic.rules.streetfighter.marks import STANDING


def chart_row(rules: Rules, table: str, key: str) -> ChartRow:
    keys = rules.row(table, key)
    if table == "armor":
        ballistic = "yes" if keys.get("ballistic") else None
        return ChartRow(
            keys, {"Soak": keys["rating"], "Speed": f"{keys['speed']:+d}", "Ballistic": ballistic}
        )
    if table == "weapons":
        arm = arm_named(rules, key)
        columns = {
            "Class": spoken(arm.kind),
            "Speed": f"{arm.speed:+d}" + f", {arm.speed_a_yard:+d} a yard" * bool(arm.speed_a_yard),
            "Damage": f"{arm.damage}" if arm.gun else f"{arm.damage:+d}" + "!" * arm.grievous,
        }
        return ChartRow(
            keys,
            columns | {name.title(): keys.get(name) for name in ("reach", "range", "rate", "clip")},
        )
    each = maneuver_named(rules, key)
    does = ", ".join((*[each.stances[0]] * (each.stances[0] != STANDING), *each.remarks))
    figures = {
        "Speed": f"{each.speed:+d}",
        "Damage": None if each.damage is None else f"{each.damage:+d}",
        "Move": f"={each.move}" if each.fixed_move else f"{each.move:+d}",
    }
    columns = {"Technique": f"{titled(each.technique)} {each.rating or ''}".strip()}
    shown = {**columns, **(figures if each.is_card else dict.fromkeys(figures)), "Cost": each.price}
    return ChartRow({**keys, "does": does}, {**shown, "PP": each.points or None, "Does": does})
