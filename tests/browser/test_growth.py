"""Growth, laid over a real sheet by the shipped module."""

from tests.browser.playing import oldest_and_newest, wait_for_rulings
from tests.browser.screens import CLIENT, bind_fang, sit_down_alone

NUMBERS = "(({ prof, hp, ac }) => String([prof, hp.max, ac.value]))(fang.system.attributes)"
GROW = f"""const [design] = {CLIENT}.entriesOf("wild-design");
await {CLIENT}.submit({{ type: "propose", design: {{ ...design, growth }} }});"""


@oldest_and_newest
def test_w15_a_companion_keeps_its_growth_in_a_disguise_and_not_in_another_body(table, camp, server):
    gm = sit_down_alone(table, server)
    bind_fang(gm, camp)
    own = gm.eval(NUMBERS, fang=camp.fang)
    gm.run(GROW, growth={"hp": "77", "ac": "19"})
    gm.wait(f"{NUMBERS}.endsWith(',77,19')", fang=camp.fang)

    def take_form(*keep):
        flags = {"isPolymorphed": True, "transformOptions": {"keep": keep}}
        gm.eval("fang.update({ 'flags.dnd5e': flags })", fang=camp.fang, flags=flags)

    take_form("self")
    gm.eval(
        f"{CLIENT}.submit({{ type: 'override-ferocity', companion: fang.uuid, value: 1 }})", fang=camp.fang
    )
    wait_for_rulings(gm)
    assert gm.eval(NUMBERS, fang=camp.fang).endswith(",77,19")
    take_form()
    gm.wait(f"{NUMBERS} === own", fang=camp.fang, own=own)
