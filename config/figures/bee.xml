<?xml version="1.0" encoding="UTF-8"?>
<!-- A bumblebee, drawn large enough to be seen across a field. Its wings beat slowly enough to show
     at 30 frames a second. -->
<figure version="1" height="0.2" lean="1">
  <colour name="gold" rgb="#ffc21f"/>
  <colour name="soot" rgb="#2b211b"/>
  <colour name="cream" rgb="#fff3d6"/>
  <colour name="wing" rgb="#e6f3fb"/>
  <colour name="black" rgb="#0f0d0d"/>

  <joint name="thorax" at="0.02 0 0.1">
    <joint name="head" at="0.07 0 0.1"><joint name="feeler" at="0.11 0.014 0.13" pair="on"/></joint>
    <joint name="abdomen" at="-0.02 0 0.1"/>
    <joint name="wing" at="0.025 0.025 0.145" pair="on"/>
    <joint name="legs" at="0.02 0.03 0.06" pair="on"/>
  </joint>
  <eye joint="head" at="0.14 0 0.11"/>

  <ball joint="thorax" colour="gold" under="soot" at="0.025 0 0.102" radius="0.056 0.054 0.054" sides="8" rough="0.06"/>
  <tube joint="abdomen" colour="gold" sides="8">
    <ring at="0 0 0.1" radius="0.04" colour="soot"/>
    <ring at="-0.036 0 0.098" radius="0.061" colour="gold"/>
    <ring at="-0.078 0 0.094" radius="0.066" colour="soot"/>
    <ring at="-0.108 0 0.09" radius="0.059" colour="gold"/>
    <ring at="-0.132 0 0.086" radius="0.046" colour="cream"/>
    <ring at="-0.158 0 0.081" radius="0.02" colour="soot"/>
    <ring at="-0.185 0 0.076" radius="0"/>
  </tube>

  <ball joint="head" colour="soot" at="0.095 0 0.1" radius="0.036 0.04 0.038" sides="8" seen="middle"/>
  <ball joint="head" colour="cream" at="0.114 0.023 0.11" radius="0.015" pair="on" seen="near"/>
  <ball joint="head" colour="black" at="0.123 0.026 0.111" radius="0.009" sides="4" pair="on" seen="near"/>
  <tube joint="feeler" colour="soot" sides="3" seen="near">
    <ring at="0.108 0.014 0.128" radius="0.003"/>
    <ring at="0.122 0.026 0.172" radius="0.003"/>
    <ring at="0.156 0.038 0.18" radius="0.005"/>
  </tube>

  <tube joint="wing" colour="wing" sides="4" seen="middle">
    <ring at="0.025 0.02 0.145" radius="0.008 0.003"/>
    <ring at="0.008 0.09 0.15" radius="0.036 0.004"/>
    <ring at="-0.008 0.15 0.152" radius="0.04 0.004"/>
    <ring at="-0.018 0.19 0.152" radius="0.014 0.002"/>
  </tube>
  <tube joint="legs" colour="soot" sides="3" seen="near">
    <ring at="0.05 0.025 0.065" radius="0.005"/>
    <ring at="0.07 0.05 0.04" radius="0.004"/>
    <ring at="0.066 0.052 0" radius="0.003"/>
  </tube>
  <tube joint="legs" colour="soot" sides="3" seen="near">
    <ring at="0.025 0.03 0.06" radius="0.005"/>
    <ring at="0.025 0.06 0.04" radius="0.004"/>
    <ring at="0.016 0.064 0" radius="0.003"/>
  </tube>
  <tube joint="legs" colour="soot" sides="3" seen="near">
    <ring at="0 0.03 0.065" radius="0.005"/>
    <ring at="-0.02 0.064 0.04" radius="0.007"/>
    <ring at="-0.044 0.068 0" radius="0.003"/>
  </tube>

  <clip name="stand" seconds="3">
    <keys joint="wing" yaw="65" roll="12"/>
    <keys joint="feeler" pitch="0 20 -10 15"/>
  </clip>
  <clip name="walk" like="stand" speed="0.3" stride="0.12">
    <keys joint="legs.left" pitch="-20 20"/>
    <keys joint="legs.right" pitch="20 -20"/>
  </clip>
  <clip name="fly" seconds="0.14">
    <keys joint="thorax" pitch="-12" z="0.002 -0.002"/>
    <keys joint="abdomen" pitch="-10"/>
    <keys joint="head" pitch="10"/>
    <keys joint="wing" roll="68 8" yaw="18 0"/>
    <keys joint="legs" pitch="40"/>
  </clip>
  <clip name="fall" seconds="0.6" planted="off">
    <keys joint="thorax" roll="0 120 180" z="0 0 -0.04"/>
    <keys joint="wing" roll="20 0"/>
  </clip>
</figure>
