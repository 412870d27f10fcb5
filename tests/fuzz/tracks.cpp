// A table of tracks, read and measured as `analyze` would.
#include "lab/measures/measures.hpp"
#include "lab/tracks/read.hpp"
#include "tests/fuzz/targets.hpp"

namespace skittish::fuzz {
namespace {

void run_tracks(std::string_view input) {
    try {
        Warnings warnings;
        for (const lab::TrackStream& stream :
             lab::parse_track_streams("a.csv", std::string(input), {}, warnings))
            std::ignore = lab::measure(stream, {});
    } catch (const InputError&) {
        return;
    }
}

std::vector<std::string> tracks_seeds() {
    // NOLINTBEGIN(bugprone-suspicious-missing-comma): long files span several lines
    return {
        "time,id,kind,x,y\n0,1,sheep,1,2\n0,2,sheep,2,2\n0,3,dog,9,9\n0.1,1,sheep,1.1,2\n0.1,2,"
        "sheep,2,2.2\n0.1,3,dog,8,9\n",
        "A title\r\nsep=;\r\nFrame;X1 (cm);Y1 (cm);X2 (cm);Y2 "
        "(cm)\r\n1;1,5;2;3;4\r\n2;nan;2;3,5;4\r\n3;2;2;4;4\r\n",
        "timestamp,location-long,location-lat,individual-local-identifier,visible\n"
        "2014-06-24 07:00:00.000,31.7,-24.9,\"a, b\",true\n2014-06-24 08:01:00.000,31.8,-24.9,\"a, "
        "b\",true\n"
        "2014-06-24T07:20:00Z,179.9,-25,c,true\n2014-06-24T09:20:00+01:00,-179.9,-25,c,false\n",
        "date\ttime\tlon\tlat\ttrial\n24/06/2014\t7:00:00 AM\t15.1\t-22.3\t1\n24/06/2014\t7:00:01 "
        "AM\t15.2\t-22.3\t1\n",
        "scorer,n,n,n,n,n,n\nindividuals,a,a,a,a,a,a\nbodyparts,nose,nose,nose,tail,tail,tail\n"
        "coords,x,y,likelihood,x,y,likelihood\n0,1,2,0.9,3,4,0.9\n1,2,2,0.1,4,4,0.9\n",
        "Frame;Time;X_Arena0_Ind0;Y_Arena0_Ind0\n0;0;1;2\n1;0.02;2;2\n2;0.03;3;2\n3;0.05;90;2\n4;0."
        "07;5;2\n",
        "step,id,pos\n0,1,\"(1, 2)\"\n1,1,\"(2, 2)\"\n2,1,\"(-9, 2)\"\n",
        "time                x  y\n------------------- -- --\n2023-10-29 02:30:00  1  2\n"
        "2023-10-29 02:00:00  2  2\n2023-10-29 02:30:00  3  2\n",
        "<gpx><trk><name>a</name><trkseg><trkpt lat='1' lon='2'><time>2024-02-03T10:00:00Z</time>"
        "</trkpt></trkseg></trk></gpx>"};
    // NOLINTEND(bugprone-suspicious-missing-comma)
}

}  // namespace

Target tracks_target() { return {"tracks", run_tracks, tracks_seeds}; }

}  // namespace skittish::fuzz
