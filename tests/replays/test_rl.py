import pytest
from pettingzoo.test import api_test, seed_test

from eventcore import Refusal
from replays import read_log
from replays.rl import Environment

SET_UPS = [("gardens", 2), ("gardens", 3, {"coop": True}), ("ed-and-wolf", 2)]


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("set_up", SET_UPS, ids=str)
def test_pettingzoos_own_tests(set_up):
    api_test(Environment(*set_up), num_cycles=300)
    seed_test(lambda: Environment(*set_up))


def test_an_episode_is_an_ordinary_log(run):
    env, rewards = Environment("gardens"), {}
    env.reset(seed=3)
    with pytest.raises(Refusal):
        env.step(env.moves.index("end"))
    for agent in env.agent_iter():
        seen, rewards[agent], is_over, *_rest = env.last()
        env.step(None if is_over else seen["action_mask"].nonzero()[0][-1])
    env.save("a.jsonl")
    run("verify", "a.jsonl")
    winners = read_log("a.jsonl").result.winners
    assert rewards == {f"player_{seat}": 1 if seat in winners else -1 for seat in (1, 2)}
