#pragma once

#include "tests/support/files.hpp"

namespace skittish::test {

/// Writes tile.obj, a square 4 m wide and 1 m up whose north half is red and whose south half is
/// blue. Its material is black, and names its picture by the path that it had on its author's disk.
/// The species tile.xml looks like that too.
inline void write_textured_tile(const Scratch& scratch) {
    using namespace std::string_literals;
    std::string picture = "P6 1 16 255\n";
    for (int row = 0; row < 16; ++row) picture += row < 8 ? "\xFF\0\0"s : "\0\0\xFF"s;
    scratch.write("two colours.ppm", picture);
    scratch.write("tile.mtl", "newmtl paint\nKd 0 0 0\nmap_Kd C:\\Users\\me\\two colours.ppm\n");
    scratch.write("tile.obj",
                  "mtllib tile.mtl\nusemtl paint\nv -2 1 -2\nv -2 1 2\nv 2 1 2\nv 2 1 -2\n"
                  "vt 0 1\nvt 0 0\nvt 1 0\nvt 1 1\nf 1/1 2/2 3/3 4/4\n");
    scratch.write("look.xml", R"(<figure height="1"><joint name="body" at="0 0 0"/>
        <eye joint="body" at="0 0 1"/><model joint="body" file="tile.obj"/></figure>)");
    scratch.write("tile.xml",
                  R"(<species name="tile" figure="look.xml"><body height="1"/></species>)");
}

}  // namespace skittish::test
