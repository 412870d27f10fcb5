<?xml version="1.0" encoding="UTF-8"?>
<!-- From Katherine Law, "Emotion in Flocking", section 6.1.1: the values that her viewers' ratings led to.
     They stand as printed. Each row's four weights are scaled to total 100 when it is read. -->
<presets version="1">
  <mood name="normal" separation="55.83" following="10.84" centering="15.51" matching="17.81" range="35" avoid-distance="23" velocity="0.61" noise="1.18"/>
  <mood name="angry" separation="76.4" following="10.05" centering="12.69" matching="0.86" range="35" avoid-distance="12" velocity="2.04" noise="2.54"/>
  <mood name="happy" separation="70.39" following="11.23" centering="4.08" matching="14.29" range="25" avoid-distance="28" velocity="0.45" noise="2.34"/>
  <mood name="sad" separation="56.7" following="19.28" centering="13.51" matching="10.5" range="44" avoid-distance="40" velocity="0.01" noise="0.66"/>
  <mood name="frightened" separation="61.33" following="14.16" centering="13.52" matching="10.98" range="41" avoid-distance="12" velocity="0.75" noise="0.32"/>
  <mood name="neurotic" separation="65.98" following="8.96" centering="13.04" matching="12.02" range="31" avoid-distance="13" velocity="1.28" noise="2.53"/>
  <mood name="tired" separation="71.68" following="11.12" centering="4.04" matching="14.16" range="28" avoid-distance="32" velocity="0.4" noise="2.49"/>
  <mood name="confused" separation="70.68" following="10.88" centering="5.08" matching="13.93" range="30" avoid-distance="34" velocity="0.56" noise="2.59"/>
  <mood name="drunk" separation="68.4" following="13.98" centering="10.99" matching="6.99" range="22" avoid-distance="55" velocity="0.01" noise="13.81"/>
</presets>
