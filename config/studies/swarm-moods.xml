<?xml version="1.0" encoding="UTF-8"?>
<!-- After sections 3.3 and 4.2 of Law's "Emotion in Flocking": viewers tune a live swarm and rate each
     of her nine moods, and the presets follow their ratings. -->
<study version="1" kind="moods" scenario="moods" presets="law-final" title="The moods of a swarm"
  about="Can motion alone show a mood? There are no right answers, and it takes about five minutes.">
  <remarks text="Was any mood hard to see, or to tune?"/>
</study>
