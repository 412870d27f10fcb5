<?xml version="1.0" encoding="UTF-8"?>
<!-- The brain of a bee. Its emotions choose the mood of a swarm whose mood is "auto". -->
<brain version="1" name="swarmer">
  <cortex>
    <sensor name="flight-zone" plot="on"/>
    <sensor name="fear-scent" plot="on"/>
    <sensor name="companions"/>
    <sensor name="heat"/>
    <sensor name="boldness"/>
    <sensor name="goal"/>
  </cortex>

  <amygdala>
    <emotion name="fear" threshold="0.4" rise="0.3" fall="4" plot="on">
      <input from="flight-zone" weight="1"/>
      <input from="flight-zone" times="boldness" weight="-0.1"/>
      <input from="fear-scent" weight="0.7"/>
    </emotion>
    <!-- A warm day cheers it, and a sweltering one makes it cross. -->
    <emotion name="joy" threshold="0.25" rise="3" fall="3" plot="on">
      <input from="heat" times="companions" weight="1"/>
      <input from="fear" weight="-2"/>
    </emotion>
    <emotion name="anger" threshold="0.8" rise="2" fall="4" plot="on">
      <input from="heat" weight="1"/>
      <input from="fear" weight="-1"/>
    </emotion>
    <emotion name="distress" bias="0.8" threshold="0.4" rise="8" fall="3">
      <input from="companions" weight="-0.8"/>
    </emotion>
  </amygdala>

  <basal-ganglia persistence="0.1">
    <top name="survive">
      <input from="fear" weight="1.5"/>
      <input from="flight-zone" weight="0.7"/>
    </top>
    <bottom name="wander" bias="0.3" plot="on"/>
    <!-- A formation outranks wandering, and yields to fear. -->
    <bottom name="travel" function="linear" plot="on">
      <input from="goal" weight="1"/>
      <input from="fear" weight="-1.2"/>
      <input from="flight-zone" weight="-0.7"/>
    </bottom>
    <bottom name="flee" plot="on"><input from="survive" weight="1"/></bottom>
  </basal-ganglia>
</brain>
