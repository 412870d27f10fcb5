import numpy as np
import pytest
from pettingzoo.test import parallel_api_test

import skittish
from skittish import Simulation

SMALL = {"flock.count": 40, "wolves.count": 4, "scenario.duration": 200}


def test_sexes_parents_and_genes_can_be_read():
    sim = Simulation("generations", overrides=SMALL)
    sim.step(400)
    young = sim["id"][sim["generation"] == 1]
    assert len(young) > 5 and young.min() >= 44
    assert set(sim["mother"][sim["generation"] == 0]) == {-1}
    mothers = np.intersect1d(sim.get("mother", young), sim["id"])
    assert set(sim.get("sex", mothers)) == {"female"}
    assert np.array_equal(np.isnan(sim["marker"]), sim["kind"] == "wolf")
    assert np.nanmean(sim["gene.speed"]) == pytest.approx(3, abs=0.1)


def test_a_newborn_has_the_brain_of_its_mothers_line():
    served = {"first": set(), "rest": set()}

    def brain_called(name):
        def brain(id, family, memory):
            assert memory.setdefault("id", id) == id
            served[name].add((id >= 44, family <= 9))
            return "graze"
        return brain

    result = skittish.run("generations", overrides=SMALL,
                          brains={"0-9": brain_called("first"), "sheep": brain_called("rest")})
    assert result.summary["births"] > 10
    assert served == {"first": {(False, True), (True, True)}, "rest": {(False, False), (True, False)}}


def test_the_young_of_agents_become_agents_until_the_next_reset():
    env = skittish.parallel_env("generations", "sheep", actions=["graze"], repeat=25,
                                overrides=SMALL | {"sheep.life.decays": 1, "sheep.life.mates-within": 300})
    for _ in range(2):
        observations, _ = env.reset(seed=1)
        assert env.possible_agents == list(observations) == [f"sheep_{id}" for id in range(40)]
        ended = set()
        while env.agents:
            observations, rewards, terminated, truncated, _ = env.step(dict.fromkeys(env.agents, 0))
            assert observations.keys() == rewards.keys() == terminated.keys() == truncated.keys()
            assert all(env.observation_space(agent).contains(seen) for agent, seen in observations.items())
            ended |= {agent for agent, is_dead in terminated.items() if is_dead}
            if env.agents:
                sim = env.simulation
                assert env.agents == [f"sheep_{id}" for id in sim["id"][sim["kind"] == "sheep"]]
        assert len(env.possible_agents) > 60 and ended


def test_pettingzoo_accepts_an_environment_with_births():
    parallel_api_test(skittish.parallel_env("generations", "sheep", actions=["graze", "wander"], repeat=25,
                                            overrides=SMALL), num_cycles=50)
