<?xml version="1.0" encoding="UTF-8"?>
<!-- A walker, whom grazers fear as they do any meat-eater. Give one waypoints, or walk in as one from
     the viewer. -->
<species version="1" name="person" diet="meat" figure="person" brain="hunter">
  <body radius="0.22" height="1.65" meat="0"/>
  <individuals size="0" speed="0" boldness="0"/>
  <motion walk="1.4" top-speed="5"/>
  <separation radius="0.8"/>
</species>
