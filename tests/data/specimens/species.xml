<species name="specimen"><attention/><warmth/></species>
