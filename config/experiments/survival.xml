<?xml version="1.0" encoding="UTF-8"?>
<!-- Does the alarm scent save lives? docs/chase.md says what this finds. -->
<experiment version="1" name="The alarm scent and survival" scenario="hunt" seeds="60"
  about="A wolf hunts 37 sheep for ten minutes. With pheromones, a sheep that smells fear runs before it has seen the wolf.">
  <set path="scenario.duration" value="600"/>
  <vary path="rules.pheromones" values="off on"/>
</experiment>
