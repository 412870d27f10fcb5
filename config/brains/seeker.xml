<?xml version="1.0" encoding="UTF-8"?>
<!-- A BAMUVA brain that visits three beacons in order. Curves are points "stimulus,value". A turn of 1
     is the sharpest to the left. docs/bamuva.md has the equations. -->
<bamuva version="1" name="seeker">
  <pattern name="cruise" sense="beacon-near" motion="forward" response="1" utility="0.2"/>
  <!-- The thesis's figure 5.2: the nearer the obstacle, the slower, and the more that matters. -->
  <pattern name="slow-down" sense="whisker-ahead" motion="forward" response="0,1 1,-0.2" utility="0,0 1,1"/>
  <pattern name="home-in" sense="beacon-bearing" motion="turn" response="-0.3,-0.6 0.3,0.6" utility="0.25"/>
  <pattern name="veer-right" sense="whisker-left" motion="turn" response="0,0 1,-1" utility="0,0 1,0.8"/>
  <pattern name="veer-left" sense="whisker-right" motion="turn" response="0,0 1,1" utility="0,0 1,0.8"/>
  <!-- Always to the same side, or an obstacle that is dead ahead would hold it for ever. -->
  <pattern name="sidestep" sense="whisker-ahead" motion="turn" response="0,0 0.6,1" utility="0,0 1,1"/>
  <pattern name="wander" sense="whim" motion="turn" response="-1,-0.7 1,0.7" utility="0.1"/>
  <pattern name="linger" sense="beacon-near" motion="forward" response="0.3,0.6 0.45,0" utility="0.5"/>

  <packet name="seek">
    <use pattern="cruise"/>
    <use pattern="slow-down"/>
    <use pattern="home-in"/>
    <use pattern="veer-right"/>
    <use pattern="veer-left"/>
    <use pattern="sidestep"/>
    <use pattern="wander"/>
  </packet>
  <packet name="settle">
    <use pattern="linger"/>
    <use pattern="home-in"/>
  </packet>

  <!-- `beacon-near` is 0.5 at 1 m from the beacon of the step under way. -->
  <script>
    <step packet="seek" beacon="1"/>
    <step packet="seek" beacon="2" when="beacon-near" above="0.5"/>
    <step packet="seek" beacon="3" when="beacon-near" above="0.5"/>
    <step packet="settle" beacon="3" when="beacon-near" above="0.5"/>
  </script>
</bamuva>
