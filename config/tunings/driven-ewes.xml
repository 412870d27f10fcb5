<?xml version="1.0" encoding="UTF-8"?>
<tuning version="1" note="Fitted to 19 drives of Jadhav et al. (2024); docs/sheepdog.md says how.">
  <set path="sheep.flight-zone.blind-spot" value="0"/>
  <set path="sheep.body.radius" value="0.15"/>
  <set path="sheep.flight-zone.radius" value="20.75" low="10" high="25"/>
  <set path="sheep.flight-zone.lead" value="1.634" low="0" high="2.5"/>
  <set path="sheep.flight-zone.still" value="0.0857" low="0" high="0.5"/>
  <set path="sheep.escape.weight" value="1.129" low="0.3" high="2"/>
  <set path="sheep.motion.lag" value="1.766" low="0.5" high="3"/>
  <set path="sheep.alignment.weight" value="0.33" low="0" high="0.5"/>
  <set path="sheep.cohesion.weight" value="0.1788" low="0.03" high="0.25"/>
  <set path="sheep.separation.radius" value="0.6447" low="0.35" high="1"/>
  <set path="sheep.separation.weight" value="0.578" low="0.1" high="2"/>
  <set path="sheep.jostle.speed" value="1.04" low="0.2" high="1.6"/>
  <set path="dog.herding.behind" value="4.18" low="3" high="6"/>
  <set path="dog.herding.weave" value="30.81" low="0" high="70"/>
  <set path="dog.motion.top-speed" value="3.652" low="1.5" high="5"/>
  <set path="dog.herding.weave-time" value="7.5" low="3" high="12"/>
</tuning>
