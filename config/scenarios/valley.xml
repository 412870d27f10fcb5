<?xml version="1.0" encoding="UTF-8"?>
<!-- A flock grazes a hill pasture, which has a tarn, a crag and a wood. A wolf comes through the wood unseen.
     The land is invented, but it is read from maps as a real place would be. docs/land.md explains. -->
<scenario version="1" duration="120" start="2024-06-01T18:30:00Z">
  <field longitude="-11.2063" latitude="57.00404" width="540" depth="420" elevation="valley/heights.tif" cut="valley/valley.cut"/>
  <layer name="pasture" file="valley/land-use.geojson" where="use = 'pasture'" as="fence"/>
  <layer name="gate" file="valley/land-use.geojson" where="use = 'gate'" as="gate" open="off"/>
  <layer name="heath" file="valley/land-use.geojson" where="use = 'heath'" as="grass" worth="0.35"/>
  <layer name="wood" file="valley/land-use.geojson" where="use = 'wood'" as="wood"/>
  <layer name="water" file="valley/land-use.geojson" where="use = 'water'" as="water"/>
  <weather temperature="8" wind-speed="2" wind-from="200"/>
  <rules routes="on"/>

  <herd species="sheep" count="50" inside="pasture" longitude="-11.2062" latitude="57.00418" radius="22"/>
  <animal species="wolf" longitude="-11.2064" latitude="57.00453" heading="270"/>
</scenario>
