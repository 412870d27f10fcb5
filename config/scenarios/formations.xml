<?xml version="1.0" encoding="UTF-8"?>
<!-- Sheep make a star, which a wolf scatters and they make again, and then a heart and an arrow. Bees
     draw shapes of their own in the air beside them. -->
<scenario version="1" duration="210">
  <field width="120" depth="120"/>
  <herd species="sheep" count="150" radius="16">
    <formation name="star" shape="star" size="36" seeding="corners" at="0"/>
    <formation name="heart" shape="heart" size="27" at="120" morph="15" hold="25"/>
    <formation name="arrow" points="-17,-4 2,-4 2,-12 17,0 2,12 2,4 -17,4" seeding="corners" morph="15"/>
  </herd>
  <animal species="wolf">
    <waypoint t="35" x="-55" y="-40"/>
    <waypoint t="49" x="-20" y="-10"/>
    <waypoint t="57" x="-55" y="-40"/>
  </animal>
  <swarm species="bee" count="300" x="28" y="-8" height="18">
    <formation shape="fish" size="20" upright="on" depth="0.6" at="5"/>
    <formation shape="moon" size="15" upright="on" depth="0.6" at="120" morph="5"/>
    <formation shape="star" size="17" upright="on" depth="0.6" seeding="corners" at="160" morph="5"/>
  </swarm>
</scenario>
