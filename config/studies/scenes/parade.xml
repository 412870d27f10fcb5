<?xml version="1.0" encoding="UTF-8"?>
<!-- Sheep walk into one shape: the scene of the study formation-shapes, which sets the shape. -->
<scenario version="1" seed="1" duration="90">
  <field width="120" depth="120"/>
  <herd species="sheep" count="200" radius="11">
    <formation shape="circle" size="22" at="0"/>
  </herd>
</scenario>
