<?xml version="1.0" encoding="UTF-8"?>
<!-- thesis.xml, carried on to 1,000 animals. docs/experiments.md says what it finds. -->
<experiment version="1" name="The complexity of large flocks" scenario="arena" seeds="10"
  about="The experiment in section 6.3 of Delgado-Mata's thesis, with larger herds: a herd and two wolves in an 80 m square, under six sets of rules. Complexity is the effective number of singular values of the herd's positions and velocities, over 600 samples of 0.5 s.">

  <!-- A gentler pull than in thesis.xml, where a herd of 100 would jam. The largest jam even so. -->
  <condition name="Rigid">
    <set path="rules.escape" value="off"/>
    <set path="rules.emotion" value="off"/>
    <set path="herd.radius" value="0"/>
    <set path="herd.heading" value="30"/>
    <set path="wander.bias" value="5"/>
    <set path="individuals.speed" value="0"/>
    <set path="spacing.weight" value="0"/>
    <set path="separation.radius" value="0.6"/>
    <set path="cohesion.weight" value="0.2"/>
    <set path="alignment.weight" value="0.9"/>
    <set path="motion.walk" value="0.2"/>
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

  <vary path="herd.count" values="20 50 100 300 1000"/>

  <!-- The thesis does not say where its origin was, and complexity depends on it. -->
  <measure kind="sheep" step="0.5">
    <origin name="corner" x="-40" y="-40"/>
    <origin name="afar" x="-1000" y="0"/>
  </measure>

  <report>
    <compare with="Emotion"/>
    <plot measure="complexity" title="Complexity against the size of the herd"/>
    <plot measure="centred_complexity" title="The same, with each animal's mean taken away"/>
    <paths where="herd.count=100" title="The paths of 100 animals"/>
    <paths where="herd.count=1000" title="The paths of 1,000 animals"/>
    <singular-values where="herd.count=1000" title="Singular values with 1,000 animals"/>
  </report>
</experiment>
