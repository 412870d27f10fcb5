<?xml version="1.0" encoding="UTF-8"?>
<!-- A chick, after the first creature of Delgado-Mata's thesis. To graze is to peck. -->
<figure version="1" height="0.2" lean="0.4">
  <colour name="down" rgb="#ffdc4a"/>
  <colour name="breast" rgb="#ffeb94"/>
  <colour name="wing" rgb="#f5c22e"/>
  <colour name="horn" rgb="#f28a26"/>
  <colour name="black" rgb="#1d1a1a"/>

  <joint name="body" at="0 0 0.09">
    <joint name="head" at="0.03 0 0.12"><joint name="beak" at="0.08 0 0.153"/></joint>
    <joint name="wing" at="0.025 0.05 0.115" pair="on"/>
    <leg name="leg" hip="0 0.024 0.07" knee="-0.014 0.024 0.036" ankle="0 0.024 0.004"/>
  </joint>
  <eye joint="head" at="0.075 0 0.168"/>

  <ball joint="body" colour="down" under="breast" at="-0.004 0 0.095" radius="0.07 0.055 0.053" sides="10" rough="0.04"/>
  <tube joint="body" colour="wing" sides="5" seen="middle">
    <ring at="-0.05 0 0.105" radius="0.028 0.024"/>
    <ring at="-0.094 0 0.138" radius="0"/>
  </tube>
  <tube joint="wing" colour="wing" seen="middle">
    <ring at="0.03 0.049 0.108" radius="0.003 0.008"/>
    <ring at="0 0.056 0.1" radius="0.008 0.026"/>
    <ring at="-0.054 0.054 0.096" radius="0"/>
  </tube>

  <ball joint="head" colour="down" at="0.044 0 0.158" radius="0.043 0.04 0.04" sides="10" rough="0.02"/>
  <tube joint="head" colour="wing" sides="3" seen="near">
    <ring at="0.046 0 0.192" radius="0.006 0.009"/>
    <ring at="0.032 0 0.216" radius="0"/>
  </tube>
  <ball joint="head" colour="black" at="0.068 0.026 0.169" radius="0.0068" pair="on" seen="near"/>
  <tube joint="head" colour="horn" sides="4" seen="middle">
    <ring at="0.08 0 0.158" radius="0.012 0.007"/>
    <ring at="0.11 0 0.152" radius="0"/>
  </tube>
  <tube joint="beak" colour="horn" sides="4" seen="near">
    <ring at="0.08 0 0.149" radius="0.009 0.004"/>
    <ring at="0.102 0 0.149" radius="0"/>
  </tube>

  <tube joint="leg-knee" colour="horn" sides="4" seen="middle">
    <ring at="0 0.024 0.07" radius="0.006" joint="leg-hip"/>
    <ring at="-0.014 0.024 0.036" radius="0.0045"/>
    <ring at="0 0.024 0.003" radius="0.004"/>
  </tube>
  <tube joint="leg-ankle" colour="horn" sides="3" seen="near">
    <ring at="-0.012 0.024 0.003" radius="0.0035"/>
    <ring at="0.032 0.024 0.003" radius="0.0025"/>
  </tube>
  <tube joint="leg-ankle" colour="horn" sides="3" seen="near">
    <ring at="0.023 0.009 0.003" radius="0.0025"/>
    <ring at="0 0.024 0.003" radius="0.0035"/>
    <ring at="0.023 0.04 0.003" radius="0.0025"/>
  </tube>

  <clip name="stand" seconds="4">
    <keys joint="head" at="0 0.2 0.24 0.5 0.54 0.75 0.79 0.96" yaw="0 0 35 35 -30 -30 0 0" roll="0 0 10 10 -8 -8 0 0"/>
  </clip>
  <clip name="walk" speed="0.2" stride="0.1" duty="0.6" lift="0.016" footfalls="0 0.5">
    <keys joint="body" pitch="6" roll="-5 5" z="-0.005 -0.002 -0.005 -0.002"/>
    <keys joint="head" x="0.008 -0.004 0.008 -0.004"/>
  </clip>
  <clip name="trot" speed="0.6" stride="0.17" duty="0.45" lift="0.022" footfalls="0 0.5">
    <keys joint="body" pitch="14" roll="-5 5" z="-0.002 -0.008 -0.002 -0.008"/>
    <keys joint="head" pitch="-8"/>
    <keys joint="wing" yaw="-25"/>
  </clip>
  <clip name="gallop" speed="1.4" stride="0.28" duty="0.32" lift="0.028" footfalls="0 0.5">
    <keys joint="body" pitch="22" z="0.004 -0.008 0.004 -0.008"/>
    <keys joint="head" pitch="-14" x="0.01"/>
    <keys joint="beak" pitch="30"/>
    <keys joint="wing" yaw="-70" pitch="45 -15 45 -15"/>
  </clip>
  <clip name="turn">
    <keys joint="body" roll="-6"/>
    <keys joint="head" yaw="35"/>
  </clip>
  <clip name="lower-head">
    <keys joint="body" pitch="24" z="-0.006"/>
    <keys joint="head" pitch="18"/>
  </clip>
  <clip name="graze" seconds="1.1">
    <keys joint="body" at="0 0.15 0.3 0.45 0.65" pitch="32 48 36 48 30" z="-0.014 -0.02 -0.016 -0.02 -0.012"/>
    <keys joint="head" at="0 0.15 0.3 0.45 0.65" pitch="20 40 22 40 16" x="0.006 0.016 0.008 0.016 0.004"/>
  </clip>
  <!-- A bird cannot suck: it dips its beak, then tips its head back. -->
  <clip name="drink" seconds="2.4">
    <keys joint="body" pitch="46 46 -12 -12" z="-0.02 -0.02 0 0"/>
    <keys joint="head" pitch="36 36 -32 -32"/>
    <keys joint="beak" at="0.5 0.58 0.66 0.74 0.82" pitch="0 25 0 25 0"/>
  </clip>
  <clip name="lie" seconds="3" planted="off">
    <keys joint="body" z="-0.048 -0.046"/>
    <keys joint="head" z="-0.012" x="-0.004" pitch="10"/>
    <keys joint="leg-hip" pitch="40"/>
    <keys joint="leg-knee" pitch="-105"/>
    <keys joint="leg-ankle" pitch="65"/>
  </clip>
  <clip name="stare" seconds="2">
    <keys joint="body" pitch="-16" z="0.004"/>
    <keys joint="head" pitch="10" z="0.01" yaw="-8 8"/>
    <keys joint="beak" pitch="0 30 0 30 0 0"/>
    <keys joint="wing" yaw="-22"/>
  </clip>
  <clip name="fall" seconds="0.7" planted="off">
    <keys joint="body" roll="0 30 105 98" z="0 -0.008 -0.038 -0.036"/>
    <keys joint="head" pitch="0 20"/>
    <keys joint="wing.left" yaw="0 -70 -20"/>
    <keys joint="leg-ankle" pitch="0 50"/>
  </clip>
</figure>
