<?xml version="1.0" encoding="UTF-8"?>
<!-- Which of the tuned values decide a hunt? docs/experiments.md says what this finds. -->
<experiment version="1" name="What decides a hunt" scenario="hunt" design="sobol" samples="128" seeds="8"
  about="A wolf has 90 seconds to catch a sheep. Five values vary at once, each over a range around the one that is shipped.">
  <set path="scenario.duration" value="90"/>
  <vary path="herd.count" low="10" high="60"/>
  <vary path="sheep.flight-zone.radius" low="8" high="25"/>
  <vary path="sheep.cohesion.weight" low="0.05" high="0.4"/>
  <vary path="wolf.motion.top-speed" low="3.5" high="7"/>
  <vary path="air.lifetime" low="1" high="6"/>
  <measure kind="sheep" step="0.5" complexity="off"/>
  <report>
    <plot measure="catches" title="Sheep caught"/>
  </report>
</experiment>
