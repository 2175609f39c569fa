"""A bot that does anything legal. It is a baseline, and the conformance suite plays with it."""

from tactic.core.engine.options import Command
from tactic.core.engine.prompts import Prompt
from tactic.core.engine.ruleset import ruleset_of
from tactic.core.engine.view import View
from tactic.rules.common.tactics import Luck

# A baseline that gave up would be beaten by anything.
_GIVING_UP = ("yield", "flee")


def choose(view: View, prompt: Prompt, luck: Luck) -> Command:
    random = luck()
    # The verb is drawn first, so that one with many options is no likelier than the rest.
    options = (o for o in prompt.enabled() if o.takes != "text" and o.verb not in _GIVING_UP)
    verbs = list(dict.fromkeys(option.verb for option in options))
    verbs = [verb for verb in verbs if not ruleset_of(view.known).verbs[verb].advanced]
    random.shuffle(verbs)
    for verb in verbs:
        option = random.choice(prompt.enabled(verb))
        if not option.takes:
            return prompt.answer(option)
        aim = view.aim(prompt, option)
        if cells := aim.targets():
            return prompt.answer(option, aim.preview(random.choice(cells)).target)
    return prompt.default
