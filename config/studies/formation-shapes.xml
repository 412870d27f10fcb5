<?xml version="1.0" encoding="UTF-8"?>
<!-- After section 4 of Dadova's paper on formations: can viewers name the shape that a herd makes? -->
<study version="1" kind="shapes" scenario="scenes/parade.xml" title="Sheep from above"
  about="Can a herd draw a picture? Write the first thing that comes to mind. It takes about two minutes.">
  <camera at="90" x="0" y="0" distance="32" pitch="90" width="960" height="720"/>

  <shape name="star" exact="pentagram" reasonable="starfish, flower, asterisk">
    <set path="formation.shape" value="star"/>
  </shape>
  <shape name="heart" reasonable="love, leaf">
    <set path="formation.shape" value="heart"/>
  </shape>
  <shape name="arrow" reasonable="pointer, direction, right, sign">
    <set path="formation.shape" value="arrow"/>
  </shape>
  <shape name="moon" exact="crescent" reasonable="banana, croissant, C">
    <set path="formation.shape" value="moon"/>
  </shape>
  <shape name="fish" reasonable="whale, shark, dolphin">
    <set path="formation.shape" value="fish"/>
  </shape>
  <shape name="triangle" reasonable="pyramid, mountain, roof, tent">
    <set path="formation.shape" value="triangle"/>
  </shape>
</study>
