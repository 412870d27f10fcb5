<figure height="1">
  <joint name="body" at="0 0 1"/>
  <model joint="body" file="triangle.obj"/>
</figure>
