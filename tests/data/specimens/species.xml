<species name="specimen"><attention/></species>
