<?xml version="1.0" encoding="UTF-8"?>
<!-- How complex is flocking, under the six sets of rules in section 6.3 of Delgado-Mata's thesis?
     docs/experiments.md says what it finds. -->
<experiment version="1" name="The complexity of flocking" scenario="arena" seeds="20"
  about="The experiment in section 6.3 of Delgado-Mata's thesis: a herd and two wolves in an 80 m square, under six sets of rules. Complexity is the effective number of singular values of the herd's positions and velocities, over 600 samples of 0.5 s.">

  <!-- The thesis packs this herd to 10 cm, all facing one way. These values keep it so, on the move. -->
  <condition name="Rigid">
    <set path="rules.escape" value="off"/>
    <set path="rules.emotion" value="off"/>
    <set path="herd.radius" value="0"/>
    <set path="herd.heading" value="30"/>
    <set path="wander.bias" value="5"/>
    <set path="individuals.speed" value="0"/>
    <set path="spacing.weight" value="0"/>
    <set path="separation.radius" value="0.55"/>
    <set path="cohesion.weight" value="0.6"/>
    <set path="alignment.weight" value="0.6"/>
  </condition>
  <condition name="None">
    <set path="rules.flocking" value="off"/>
    <set path="rules.escape" value="off"/>
    <set path="rules.emotion" value="off"/>
  </condition>
  <condition name="Escape">
    <set path="rules.flocking" value="off"/>
    <set path="rules.emotion" value="off"/>
  </condition>
  <condition name="Flocking">
    <set path="rules.escape" value="off"/>
    <set path="rules.emotion" value="off"/>
  </condition>
  <condition name="Flocking and escape">
    <set path="rules.emotion" value="off"/>
  </condition>
  <condition name="Emotion"/>

  <vary path="herd.count" values="5 10 15 20"/>

  <!-- The thesis does not say where its origin was, and complexity depends on it. -->
  <measure kind="sheep" step="0.5">
    <origin name="corner" x="-40" y="-40"/>
    <origin name="afar" x="-1000" y="0"/>
  </measure>

  <report>
    <compare with="Emotion"/>
    <paths where="herd.count=5" title="Figure 6.19. The paths of 5 animals"/>
    <paths where="herd.count=10" title="Figure 6.20. The paths of 10 animals"/>
    <paths where="herd.count=15" title="Figure 6.21. The paths of 15 animals"/>
    <paths where="herd.count=20" title="Figure 6.22. The paths of 20 animals"/>
    <singular-values where="herd.count=5" title="Figure 6.23. Singular values with 5 animals"/>
    <singular-values where="herd.count=10" title="Figure 6.24. Singular values with 10 animals"/>
    <singular-values where="herd.count=15" title="Figure 6.25. Singular values with 15 animals"/>
    <singular-values where="herd.count=20" title="Figure 6.26. Singular values with 20 animals"/>
    <plot measure="complexity" title="Figure 6.27. Complexity against the size of the herd"/>
  </report>
</experiment>
