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
    <leg name="fore" hip="0.05 0.04 0.075" knee="0.085 0.052 0.045" ankle="0.058 0.052 0.003"/>
    <leg name="middle" hip="0.025 0.04 0.075" knee="-0.005 0.052 0.045" ankle="0.022 0.052 0.003"/>
    <leg name="hind" hip="0 0.04 0.075" knee="-0.038 0.052 0.045" ankle="-0.014 0.052 0.003"/>
  </joint>
  <eye joint="head" at="0.135 0 0.118"/>

  <ball joint="thorax" colour="gold" at="0.025 0 0.102" radius="0.056 0.054 0.054" sides="8" rough="0.06"/>
  <tube joint="abdomen" colour="gold" sides="8">
    <ring at="0 0 0.1" radius="0.04"/>
    <ring at="-0.026 0 0.099" radius="0.056"/>
    <ring at="-0.078 0 0.094" radius="0.066"/>
    <ring at="-0.108 0 0.09" radius="0.059"/>
    <ring at="-0.132 0 0.086" radius="0.046" colour="cream"/>
    <ring at="-0.158 0 0.081" radius="0.02" colour="soot"/>
    <ring at="-0.185 0 0.076" radius="0"/>
  </tube>
  <!-- The stripes are sleeves, so that a coarse abdomen stays gold. -->
  <tube joint="abdomen" colour="soot" sides="8" seen="near">
    <ring at="-0.022 0 0.099" radius="0.058"/>
    <ring at="-0.046 0 0.097" radius="0.063"/>
  </tube>
  <tube joint="abdomen" colour="soot" sides="8" seen="middle">
    <ring at="-0.078 0 0.094" radius="0.069"/>
    <ring at="-0.106 0 0.09" radius="0.063"/>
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
  <tube joint="fore-knee" colour="soot" sides="3" seen="near">
    <ring at="0.05 0.04 0.075" radius="0.005" joint="fore-hip"/>
    <ring at="0.085 0.052 0.045" radius="0.005"/>
    <ring at="0.058 0.052 0" radius="0.003"/>
  </tube>
  <tube joint="middle-knee" colour="soot" sides="3" seen="near">
    <ring at="0.025 0.04 0.075" radius="0.005" joint="middle-hip"/>
    <ring at="-0.005 0.052 0.045" radius="0.005"/>
    <ring at="0.022 0.052 0" radius="0.003"/>
  </tube>
  <tube joint="hind-knee" colour="soot" sides="3" seen="near">
    <ring at="0 0.04 0.075" radius="0.005" joint="hind-hip"/>
    <ring at="-0.038 0.052 0.045" radius="0.005"/>
    <ring at="-0.014 0.052 0" radius="0.003"/>
  </tube>

  <clip name="stand" seconds="3">
    <keys joint="wing" yaw="65" roll="12"/>
    <keys joint="feeler" pitch="0 20 -10 15"/>
  </clip>
  <!-- An insect's alternating tripods. -->
  <clip name="walk" like="stand" speed="0.3" stride="0.07" duty="0.55" footfalls="0 0.5 0.5 0 0 0.5"/>
  <clip name="graze" like="stand" seconds="1.5">
    <keys joint="thorax" pitch="14" z="-0.012"/>
    <keys joint="head" pitch="24 30"/>
  </clip>
  <clip name="lie" like="stand">
    <keys joint="thorax" z="-0.034"/>
    <keys joint="head" pitch="12"/>
  </clip>
  <clip name="fly" seconds="0.14">
    <keys joint="thorax" pitch="-12" z="0.002 -0.002"/>
    <keys joint="abdomen" pitch="-10"/>
    <keys joint="head" pitch="10"/>
    <keys joint="wing" roll="68 8" yaw="18 0"/>
    <keys joint="fore-hip" roll="-10" pitch="15"/>
    <keys joint="middle-hip" roll="-10" pitch="30"/>
    <keys joint="hind-hip" roll="-10" pitch="45"/>
  </clip>
  <clip name="fall" seconds="0.6" planted="off">
    <keys joint="thorax" roll="0 120 180" z="0 0 -0.04"/>
    <keys joint="head" pitch="0 -12"/>
    <keys joint="feeler" pitch="0 70"/>
    <keys joint="wing" roll="20 0"/>
  </clip>
</figure>
