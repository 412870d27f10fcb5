<?xml version="1.0" encoding="UTF-8"?>
<!-- Does the alarm scent save lives? docs/chase.md says what this finds. -->
<experiment version="1" name="The alarm scent and survival" scenario="hunt" seeds="40"
  about="A wolf has 90 seconds to catch one of 37 sheep. With pheromones, a sheep that smells fear runs before it has seen the wolf.">
  <set path="scenario.duration" value="90"/>
  <vary path="rules.pheromones" values="off on"/>
  <vary path="wolf.motion.top-speed" values="3.5 4 4.5 5 6.5"/>
  <measure step="0.5" complexity="off"/>
  <report>
    <plot measure="catches" against="wolf.motion.top-speed"/>
    <compare path="rules.pheromones" with="off"/>
  </report>
</experiment>
