<?xml version="1.0" encoding="UTF-8"?>
<!-- Why do animals herd? After Olson et al., "Predator confusion is sufficient to evolve swarming
     behaviour" (2013). docs/generations.md says what this finds. -->
<experiment version="1" name="Why herd?" scenario="generations" seeds="20"
  about="Three hundred sheep start with no pull toward one another, and breed for over 20 generations. Six wolves hunt them, and a crowd may confuse a wolf as it strikes. Hunger, the search for a mate and the alarm scent are taken away, so that only the wolves can make company pay.">
  <set path="scenario.duration" value="8000"/>
  <set path="rules.pheromones" value="off"/>

  <!-- The flock keeps its size, never goes hungry, roams, and finds mates anywhere. -->
  <set path="flock.count" value="300"/>
  <set path="sheep.life.capacity" value="300"/>
  <set path="sheep.life.litter" value="3"/>
  <set path="sheep.life.cost" value="0"/>
  <set path="sheep.life.mates-within" value="400"/>
  <set path="sheep.needs.starves" value="1e6"/>
  <set path="sheep.ruminate.action" value="wander"/>

  <!-- The wolves neither breed nor die. They are fast, always hunt, and never stop to eat. -->
  <set path="wolves.count" value="6"/>
  <set path="wolf.life.litter" value="0"/>
  <set path="wolf.life.span" value="1e7"/>
  <set path="wolf.needs.starves" value="1e7"/>
  <set path="wolf.motion.top-speed" value="6"/>
  <set path="wolf.sight.range" value="40"/>
  <set path="wolf.hungry.bias" value="2"/>
  <set path="wolf.feed.bias" value="-2"/>

  <condition name="no wolves"><set path="wolves.count" value="0"/></condition>
  <condition name="wolves"><set path="confusion.by" value="0"/></condition>
  <condition name="confused wolves"><set path="confusion.by" value="3"/></condition>
  <measure kind="sheep" step="20" from="7000" complexity="off"/>
  <report>
    <plot measure="sheep_sociability"/>
    <compare with="wolves"/>
  </report>
</experiment>
