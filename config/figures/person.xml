<?xml version="1.0" encoding="UTF-8"?>
<!-- A walker in a hat and boots. The height is that of the eyes. -->
<figure version="1" height="1.65" lean="0.1">
  <colour name="skin" rgb="#d9a27c"/>
  <colour name="jacket" rgb="#2f6fb5"/>
  <colour name="trousers" rgb="#4a4741"/>
  <colour name="leather" rgb="#5b3b24"/>
  <colour name="straw" rgb="#e5c878"/>
  <colour name="pack" rgb="#e08a2b"/>
  <colour name="black" rgb="#1d1a1a"/>

  <joint name="hips" at="0 0 0.94">
    <joint name="chest" at="0 0 1.02">
      <joint name="head" at="0 0 1.5"/>
      <joint name="arm" at="0 0.215 1.41" pair="on"><joint name="forearm" at="-0.01 0.25 1.13"/></joint>
    </joint>
    <leg name="leg" hip="0 0.095 0.9" knee="0.025 0.095 0.5" ankle="0 0.095 0.09"/>
  </joint>
  <eye joint="head" at="0.1 0 1.65"/>

  <tube joint="chest" colour="jacket" sides="8">
    <ring at="0 0 0.87" radius="0.2 0.14" joint="hips"/>
    <ring at="0 0 1.08" radius="0.185 0.125"/>
    <ring at="0.005 0 1.32" radius="0.195 0.13"/>
    <ring at="0 0 1.44" radius="0.19 0.1"/>
    <ring at="0 0 1.5" radius="0.065"/>
  </tube>
  <ball joint="chest" colour="pack" at="-0.17 0 1.25" radius="0.11 0.15 0.2" seen="middle"/>

  <ball joint="head" colour="skin" at="0.012 0 1.625" radius="0.112 0.098 0.125" sides="8"/>
  <ball joint="head" colour="leather" at="-0.03 0 1.65" radius="0.095 0.104 0.095" seen="near"/>
  <ball joint="head" colour="skin" at="0.12 0 1.615" radius="0.02 0.016 0.022" sides="4" seen="near"/>
  <ball joint="head" colour="black" at="0.1 0.04 1.655" radius="0.012" sides="5" pair="on" seen="near"/>
  <tube joint="head" colour="straw" sides="10" seen="middle">
    <ring at="0 0 1.7" radius="0.2"/>
    <ring at="0 0 1.725" radius="0.112" colour="leather"/>
    <ring at="0 0 1.75" radius="0.108" colour="straw"/>
    <ring at="0 0 1.81" radius="0.088"/>
  </tube>

  <tube joint="arm" colour="jacket" seen="middle">
    <ring at="0 0.2 1.46" radius="0.045"/>
    <ring at="0 0.225 1.37" radius="0.06"/>
    <ring at="-0.01 0.25 1.13" radius="0.05" joint="forearm"/>
    <ring at="0.02 0.255 0.9" radius="0.04" joint="forearm"/>
  </tube>
  <ball joint="forearm" colour="skin" at="0.026 0.255 0.855" radius="0.042 0.032 0.056" sides="5" seen="near"/>

  <tube joint="leg-hip" colour="trousers">
    <ring at="0 0.09 0.95" radius="0.088 0.1"/>
    <ring at="0.025 0.095 0.5" radius="0.064 0.07"/>
  </tube>
  <tube joint="leg-knee" colour="trousers">
    <ring at="0.025 0.095 0.53" radius="0.062 0.066"/>
    <ring at="0.012 0.095 0.3" radius="0.058 0.062" colour="leather"/>
    <ring at="0 0.095 0.07" radius="0.05 0.054"/>
  </tube>
  <tube joint="leg-ankle" colour="leather" seen="middle">
    <ring at="-0.065 0.095 0.055" radius="0.046 0.056"/>
    <ring at="0.07 0.095 0.05" radius="0.056 0.05"/>
    <ring at="0.18 0.095 0.03" radius="0.04 0.028"/>
  </tube>

  <clip name="stand" seconds="8">
    <keys joint="hips" y="0.012 -0.012"/>
    <keys joint="head" yaw="0 24 0 -24"/>
    <keys joint="forearm" pitch="-8"/>
  </clip>
  <clip name="walk" speed="1.4" stride="1.3" duty="0.58" lift="0.1" footfalls="0 0.5">
    <keys joint="hips" at="0.04 0.29 0.54 0.79" z="-0.06 -0.008 -0.06 -0.008"/>
    <keys joint="chest" pitch="4" yaw="6 -6"/>
    <keys joint="head" yaw="-6 6"/>
    <keys joint="arm.left" pitch="22 -22"/>
    <keys joint="arm.right" pitch="-22 22"/>
    <keys joint="forearm" pitch="-18"/>
  </clip>
  <clip name="trot" speed="3" stride="2.1" duty="0.38" lift="0.24" footfalls="0 0.5">
    <keys joint="hips" at="0.18 0.44 0.68 0.94" z="-0.08 -0.02 -0.08 -0.02"/>
    <keys joint="chest" pitch="9" yaw="9 -9"/>
    <keys joint="head" pitch="-6" yaw="-9 9"/>
    <keys joint="arm.left" pitch="38 -25"/>
    <keys joint="arm.right" pitch="-25 38"/>
    <keys joint="forearm" pitch="-80"/>
  </clip>
  <clip name="gallop" like="trot" speed="5.5" stride="3.3" duty="0.28" lift="0.38" footfalls="0 0.5">
    <keys joint="chest" pitch="18"/>
    <keys joint="head" pitch="-14"/>
    <keys joint="arm.left" pitch="50 -55"/>
    <keys joint="arm.right" pitch="-55 50"/>
  </clip>
  <clip name="turn">
    <keys joint="chest" yaw="12" roll="-3"/>
    <keys joint="head" yaw="22"/>
  </clip>
  <clip name="graze" seconds="2">
    <keys joint="hips" z="-0.46" x="-0.16" pitch="20"/>
    <keys joint="chest" pitch="30"/>
    <keys joint="arm.left" pitch="-62"/>
    <keys joint="arm.right" pitch="-78 -60"/>
    <keys joint="forearm.left" pitch="-50"/>
    <keys joint="forearm.right" pitch="-5 -125"/>
  </clip>
  <clip name="lie" seconds="8" planted="off">
    <keys joint="hips" z="-0.8" pitch="-16"/>
    <keys joint="chest" pitch="14"/>
    <keys joint="head" yaw="16 -16"/>
    <keys joint="arm" pitch="-48" yaw="-12"/>
    <keys joint="forearm" pitch="-30"/>
    <keys joint="leg-hip" pitch="-108"/>
    <keys joint="leg-knee" pitch="76"/>
    <keys joint="leg-ankle" pitch="42"/>
  </clip>
  <!-- Pointing. -->
  <clip name="stare" seconds="5">
    <keys joint="chest" yaw="-6 6"/>
    <keys joint="arm.right" pitch="-88"/>
  </clip>
  <clip name="stalk" seconds="2">
    <keys joint="hips" z="-0.16" pitch="10"/>
    <keys joint="chest" pitch="20"/>
    <keys joint="head" pitch="-26"/>
    <keys joint="arm" pitch="-25" roll="22"/>
    <keys joint="forearm" pitch="-45"/>
  </clip>
  <clip name="fall" seconds="1.2" planted="off">
    <keys joint="hips" at="0 0.35 0.8 1" roll="0 10 88 84" z="0 -0.2 -0.75 -0.74"/>
    <keys joint="head" roll="0 18"/>
    <keys joint="arm" pitch="0 -30 -65"/>
    <keys joint="arm.left" roll="0 20 -30"/>
    <keys joint="leg-hip" pitch="0 -45 -25"/>
    <keys joint="leg-knee" pitch="0 85 45"/>
  </clip>
</figure>
