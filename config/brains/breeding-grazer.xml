<?xml version="1.0" encoding="UTF-8"?>
<!-- The brain of `breeding-sheep`. It has no drives: its hunger is the state of its body. -->
<brain version="1" name="breeding-grazer">
  <cortex>
    <sensor name="flight-zone" plot="on"/>
    <sensor name="fear-scent" plot="on"/>
    <sensor name="condition" plot="on"/>
    <sensor name="goal"/>
  </cortex>
  <amygdala>
    <emotion name="fear" threshold="0.4" rise="0.3" fall="2" plot="on">
      <input from="flight-zone" weight="1"/>
      <input from="fear-scent" weight="0.8"/>
    </emotion>
  </amygdala>
  <basal-ganglia persistence="0.1">
    <bottom name="graze" function="sigmoid" bias="0.93" gain="10" plot="on">
      <input from="condition" weight="-1"/>
      <input from="fear" weight="-2"/>
    </bottom>
    <bottom name="ruminate" function="linear" bias="0.45"/>
    <bottom name="travel" function="linear">
      <input from="goal" weight="1.2"/>
      <input from="fear" weight="-1.2"/>
    </bottom>
    <bottom name="flee" function="linear" plot="on"><input from="fear" weight="1.5"/></bottom>
  </basal-ganglia>
</brain>
