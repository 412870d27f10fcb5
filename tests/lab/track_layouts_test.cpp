// Every file here shows one herd: three animals that walk east at 1 m/s, 2 m apart.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include "common/maths/random.hpp"
#include "lab/measures/measures.hpp"
#include "lab/tracks/read.hpp"
#include "tests/support/files.hpp"

namespace skittish::test {
namespace {

using testing::HasSubstr;

const lab::TrackHints in_centimetres{.metres_per_unit = 0.01};
const lab::TrackHints video_hints{.frames_per_s = 25, .metres_per_unit = 0.01};
const lab::TrackHints model_hints{.frames_per_s = 1, .metres_per_unit = 1};

struct HerdReading {
    std::string error;
    std::string warnings;
    std::string notes;
    std::size_t tracks = 0;
    lab::Repairs repairs;
    lab::Measures measures;

    [[nodiscard]] const lab::Spread& speed() const { return measures.spreads[0]; }
    /// "speed 1.00 ± 0.00, 2.00 apart", or the error.
    [[nodiscard]] std::string figures() const {
        if (!error.empty()) return error;
        return fmt::format("speed {:.2f} ± {:.2f}, {:.2f} apart", speed().mean, speed().sd,
                           measures.spreads[index(lab::Measure::nearest_neighbour)].mean);
    }
};
constexpr const char* the_herd = "speed 1.00 ± 0.00, 2.00 apart";

HerdReading herd_at(const std::string& path, const lab::TrackHints& hints = {}) {
    HerdReading reading;
    Warnings warnings;
    std::vector<lab::Measures> parts;
    try {
        for (const lab::TrackStream& stream : lab::read_track_streams({path}, hints, warnings)) {
            parts.push_back(lab::measure(stream, {}));
            reading.repairs += stream.repairs;
            for (const std::string& note : stream.notes) reading.notes += note + '\n';
        }
    } catch (const InputError& error) {
        reading.error = error.what();
    }
    for (const std::string& line : warnings.lines()) reading.warnings += line + '\n';
    reading.tracks = parts.size();
    reading.measures = lab::pooled(parts);
    return reading;
}

HerdReading herd_in(const std::string& bytes, const lab::TrackHints& hints = {}) {
    const Scratch scratch;
    return herd_at(scratch.write("t.csv", bytes), hints);
}

/// One animal at one step. On video the animals move 4 pixels a frame, and are 200 apart.
struct HerdStep {
    int step;
    int id;

    [[nodiscard]] int x() const { return 100 + 4 * step; }
    [[nodiscard]] int y() const { return 50 + 200 * id; }
    [[nodiscard]] int head_x() const { return x() + 40 + 10 * id; }
    [[nodiscard]] int head_y() const { return y() + 5 * (step % 2); }
    [[nodiscard]] double time() const { return step / 25.0; }
};
using StepText = std::function<std::string(HerdStep)>;

/// A row for each step of each animal, or of one.
std::string long_rows(const StepText& row, int steps = 20, std::optional<int> only = {}) {
    std::string text;
    for (int step = 0; step < steps; ++step) {
        for (int id = 0; id < 3; ++id) {
            if (only.value_or(id) == id) text += row({step, id}) + '\n';
        }
    }
    return text;
}

/// A row for each step: its start, and then the cells of each animal.
std::string wide_rows(const StepText& start, const StepText& cells, int steps = 20) {
    return long_rows(
        [&](HerdStep at) {
            return start(at) + cells(at) + cells({at.step, 1}) + cells({at.step, 2});
        },
        steps, 0);
}

std::string frame_cell(HerdStep at) { return std::to_string(at.step); }
std::string centre_cells(HerdStep at) { return fmt::format(",{},{}", at.x(), at.y()); }
std::string for_each_id(const std::string& pattern) {
    return fmt::format(fmt::runtime(pattern), 0) + fmt::format(fmt::runtime(pattern), 1) +
           fmt::format(fmt::runtime(pattern), 2);
}

TEST(KnownLayouts, TRexIsReadByItsCentroidAndItsSecondsWithAHerdForEachVideo) {
    const Scratch scratch;
    for (int id = 0; id < 3; ++id) {
        const auto row = [](HerdStep at) {
            // TRex may fill in the place of an animal that it has lost.
            const bool lost = at.step == 7 && at.id == 2;
            return fmt::format("{0},{1},{2},{3},{4},{0},{5}.00,{6},{7}", at.step, at.head_x(),
                               at.x() - (lost ? 3 : 0), at.head_y(), at.y(), lost ? 1 : 0,
                               40'000 * at.step, at.time());
        };
        const std::string file =
            "frame,X (cm),X#wcentroid (cm),Y (cm),Y#wcentroid (cm),frame,missing,timestamp,time\n" +
            long_rows(row, 20, id);
        scratch.write(fmt::format("pen_id{}.csv", id), file);
        scratch.write(fmt::format("yard_id{}.csv", id), file);
    }
    const HerdReading herd = herd_at(scratch.path());
    EXPECT_EQ(herd.figures(), the_herd);
    EXPECT_EQ(herd.tracks, 2);
    EXPECT_EQ(herd.repairs.flagged, 2);
    EXPECT_THAT(herd.notes, HasSubstr("wcentroid chosen among head, wcentroid"));
}

TEST(KnownLayouts, SleapIsReadByItsSteadiestPart) {
    const std::string file =
        "track,frame_idx,instance.score,snout.x,snout.y,snout.score,withers.x,"
        "withers.y,withers.score\n" +
        long_rows([](HerdStep at) {
            return fmt::format("track_{},{},0.9,{},{},0.9,{},{},0.9", at.id, at.step, at.head_x(),
                               at.head_y(), at.x(), at.y());
        });
    EXPECT_EQ(herd_in(file, video_hints).figures(), the_herd);
    lab::TrackHints hints = video_hints;
    hints.parts = {"Snout"};
    EXPECT_NEAR(herd_in(file, hints).speed().mean, std::hypot(4, 5) / 4, 1e-6);
    hints.parts = {"ear"};
    EXPECT_THAT(herd_in(file, hints).error, HasSubstr("no such body part"));
    EXPECT_THAT(herd_in("frame_idx,inst0.nose.x,inst0.nose.y\n0,1,2\n").error,
                HasSubstr("analysis CSV"));
}

TEST(KnownLayouts, DeepLabCutLeavesOutLandmarksAndUnlikelyPoints) {
    const auto cells = [](HerdStep at) {
        const bool guess = at.step == 5 && at.id == 2;
        return fmt::format(",{},{},{}", at.x() + (guess ? 9 : 0), at.y(), guess ? 0.05 : 0.99);
    };
    const HerdReading many =
        herd_in("scorer,n,n,n" + for_each_id(",n,n,n") + "\nindividuals,single,single,single" +
                    for_each_id(",e{0},e{0},e{0}") + "\nbodyparts,back,back,back" +
                    for_each_id(",back,back,back") + "\ncoords,x,y,likelihood" +
                    for_each_id(",x,y,likelihood") + '\n' +
                    wide_rows([](HerdStep at) { return frame_cell(at) + ",90,60,1"; }, cells),
                video_hints);
    EXPECT_EQ(many.figures(), the_herd);
    EXPECT_EQ(many.repairs.flagged, 1);

    const Scratch scratch;
    for (int id = 0; id < 3; ++id) {
        const std::string file =
            "scorer,n,n,n,n,n,n\nbodyparts,post,post,post,back,back,back\ncoords,x,y,likelihood,x,"
            "y,"
            "likelihood\n" +
            long_rows([&](HerdStep at) { return frame_cell(at) + ",9,6,1" + cells(at); }, 20, id);
        scratch.write(fmt::format("ewe{}DLC.csv", id), file);
        scratch.write(fmt::format("ewe{}DLC_filtered.csv", id), file);
    }
    EXPECT_EQ(herd_at(scratch.path(), video_hints).figures(), the_herd);
}

TEST(KnownLayouts, AnimalTaHasATrackForEachArenaAndAPlaceForEachAnimal) {
    const auto start = [](HerdStep at) { return fmt::format("{},{}", at.step, at.time()); };
    const HerdReading ends =
        herd_in("Frame,Time" +
                    for_each_id(",X_Arena0_Ind{0}_Head,Y_Arena0_Ind{0}_Head,X_Arena0_Ind{0}_Tail,Y_"
                                "Arena0_Ind{0}_Tail") +
                    '\n' +
                    wide_rows(start,
                              [](HerdStep at) {
                                  const int sway = 5 * (at.step % 2);
                                  return fmt::format(",{},{},{},{}", at.x() + 40, at.y() + sway,
                                                     at.x() - 40, at.y() - sway);
                              }),
                in_centimetres);
    EXPECT_EQ(ends.figures(), the_herd);
    EXPECT_THAT(ends.notes, HasSubstr("the mean of head, tail"));

    const HerdReading pens = herd_in(
        "Frame,Time" +
            for_each_id(",X_Arena0_Ind{0},Y_Arena0_Ind{0},X_Arena1_Ind{0},Y_Arena1_Ind{0}") + '\n' +
            wide_rows(start,
                      [](HerdStep at) {
                          return centre_cells(at) + fmt::format(",{},{}", at.x(), at.y() + 30);
                      }),
        in_centimetres);
    EXPECT_EQ(pens.figures(), the_herd);
    EXPECT_EQ(pens.tracks, 2);

    const std::string changing =
        "Frame,Time,Arena,Ind,X,Y\n" + long_rows([&](HerdStep at) {
            return fmt::format("{},0,{}{}", start(at), at.id, centre_cells(at));
        });
    EXPECT_EQ(herd_in(changing, in_centimetres).figures(), the_herd);
    EXPECT_THAT(herd_in(changing).warnings, HasSubstr("--scale"));
}

TEST(KnownLayouts, BonsaiHasAnAnimalForEachCentroid) {
    const auto start = [](HerdStep at) {
        return fmt::format("2024-02-03T10:00:{:010.7f}-05:00,0,16", at.time());
    };
    EXPECT_EQ(herd_in("Item1.Timestamp,Item1.RegionOfInterest.X,Item1.RegionOfInterest.Y" +
                          for_each_id(",Item2.Item{0}.Centroid.X,Item2.Item{0}.Centroid.Y") + '\n' +
                          wide_rows(start, centre_cells),
                      in_centimetres)
                  .figures(),
              the_herd);
}

TEST(KnownLayouts, IdtrackerIsFoundInItsSessionAndTimedByItsRows) {
    const Scratch scratch;
    const auto no_start = [](HerdStep /*at*/) { return std::string(); };
    std::string rows;
    for (int step = 0; step < 12; ++step) {
        const std::string cells =
            centre_cells({step, 0}) + centre_cells({step, 1}) + centre_cells({step, 2});
        rows += (step == 4 ? ",,,,," : cells.substr(1)) + '\n';
    }
    for (const std::string folder :
         {"trajectories/with_gaps_csv/", "trajectories/without_gaps_csv/"}) {
        std::filesystem::create_directories(scratch.path(folder));
        scratch.write(folder + "trajectories.csv", "x1,y1,x2,y2,x3,y3\n" + rows);
        scratch.write(folder + "areas.csv", "mean,median,std\n1,2,3\n");
        scratch.write(folder + "attributes.json", R"({"frames_per_second": 25})");
    }
    scratch.write("trajectories/without_gaps_csv/weights.csv", "id,kg,age\n1,50,3\n");
    const HerdReading herd = herd_at(scratch.path(), in_centimetres);
    EXPECT_EQ(herd.figures(), the_herd);
    EXPECT_EQ(herd.tracks, 1);
    EXPECT_THAT(herd.warnings, HasSubstr("weights.csv: warning: left out"));
    EXPECT_THAT(
        herd_in("lap,a_x,a_y,b_x,b_y,c_x,c_y\n" + wide_rows(frame_cell, centre_cells), video_hints)
            .error,
        HasSubstr("--time"));
    EXPECT_EQ(herd_in(",a_x,a_y,b_x,b_y,c_x,c_y\n" + wide_rows(no_start, centre_cells), video_hints)
                  .figures(),
              the_herd);
}

TEST(KnownLayouts, ModelsGiveATrackForEachRunAndNoStepAcrossTheWorldsEdge) {
    const auto place = [](HerdStep at) {
        return fmt::format("{},{}", (at.step + 28) % 33 - 16, 2 * at.id);
    };
    const std::string preamble =
        "\"BehaviorSpace results (NetLogo 6.3.0)\"\n\"m.nlogo\"\n\"e\"\n"
        "\"min-pxcor\",\"max-pxcor\",\"min-pycor\",\"max-pycor\"\n-16,16,-16,16\n";
    std::string runs = preamble + "[run number],n,[step]" +
                       for_each_id(",[xcor] of sheep {0},[ycor] of sheep {0}") + '\n';
    for (const int run : {1, 2}) {
        runs += wide_rows([&](HerdStep at) { return fmt::format("{},3,{}", run, at.step); },
                          [&](HerdStep at) { return ',' + place(at); });
    }
    const HerdReading herd = herd_in(runs, model_hints);
    EXPECT_EQ(herd.figures(), the_herd);
    EXPECT_EQ(herd.tracks, 2);
    EXPECT_THAT(herd.warnings, HasSubstr("seems to wrap"));
    EXPECT_THAT(
        herd_in(preamble +
                "[run number],[step],[xcor] of turtles,[ycor] of turtles\n1,0,[1 2],[3 4]\n")
            .error,
        HasSubstr("[xcor] of turtle 0"));

    for (const auto& [header, form] : std::vector<std::array<std::string, 2>>{
             {"ticks,who,xcor,ycor", "{},{},{}"},
             {"step,id,pos", "{},{},\"({})\""},
             {"time,id,pos,vel", R"({},{},"[{}]","[1.0, 0.0]")"}}) {
        const auto row = [&](HerdStep at) {
            return fmt::format(fmt::runtime(form), at.step, at.id, place(at));
        };
        EXPECT_EQ(herd_in(header + '\n' + long_rows(row), model_hints).figures(), the_herd)
            << header;
    }
}

/// Longitude and latitude near the equator, after so many seconds.
std::string herd_degrees(int seconds, int id, std::string_view between = ",") {
    return fmt::format("{:.9f}{}{:.9f}", 10 + seconds / 111'319.49, between, 2 * id / 110'574.28);
}

TEST(KnownLayouts, MovebankKeepsWhatItsOwnersMarkedValid) {
    const auto flagged_with = [](const std::string& columns, const std::string& usual,
                                 const std::string& odd) {
        return herd_in("timestamp,location-long,location-lat,individual-local-identifier," +
                       columns + '\n' + long_rows([&](HerdStep at) {
                           return fmt::format("2024-02-03 10:00:{:02}.000,{},e{},{}", at.step,
                                              herd_degrees(at.step, at.id), at.id,
                                              at.step == 3 ? odd : usual);
                       }))
            .repairs.flagged;
    };
    EXPECT_EQ(flagged_with("visible", "true", "false"), 3);
    EXPECT_EQ(flagged_with("algorithm-marked-outlier", "", "true"), 3);
    EXPECT_EQ(flagged_with("visible,algorithm-marked-outlier", "true,", "true,true"), 0);
    EXPECT_EQ(flagged_with("manually-marked-valid,import-marked-outlier", ",", "true,true"), 0);
}

std::string gpx_track(const std::string& name, int id, int from, int until) {
    std::string text = "<trk><name>" + name + "</name><trkseg>\n";
    for (int second = from; second < until; ++second) {
        if (second == from + 4) text += "</trkseg><trkseg>";
        text += fmt::format("<trkpt lon=\"{}\"><time>2024-02-03T10:00:{:02}Z</time></trkpt>\n",
                            herd_degrees(second, id, "\" lat=\""), second);
    }
    return text + "</trkseg></trk>";
}

TEST(KnownLayouts, GpxTracksAreAnimalsUnlessTheyFollowOneAnother) {
    const std::string start =
        "<?xml version=\"1.0\"?>\n<gpx xmlns=\"http://www.topografix.com/GPX/1/1\">";
    const std::string tracks =
        gpx_track("A &amp; B", 0, 0, 9) + gpx_track("", 1, 0, 9) + gpx_track("", 2, 0, 9);
    EXPECT_EQ(herd_in(start + tracks + "</gpx>").figures(), the_herd);
    EXPECT_THAT(herd_in(start + tracks).error, HasSubstr("cut short"));
    EXPECT_THAT(herd_in("<?xml version=\"1.0\"?><kml/>").error, HasSubstr("<kml>"));

    const Scratch scratch;
    for (int id = 0; id < 3; ++id) {
        scratch.write(
            fmt::format("collar{}.gpx", id),
            start + gpx_track("Log 1", id, 0, 9) + gpx_track("Log 2", id, 30, 39) + "</gpx>");
    }
    const HerdReading collars = herd_at(scratch.path());
    EXPECT_EQ(collars.figures(), the_herd);
    EXPECT_EQ(collars.measures.animals, 3);
}

TEST(KnownLayouts, DatabaseListingsAndOtherFormats) {
    const auto ruled = [](HerdStep at) {
        return fmt::format("2024-02-03 10:00:{:02}.000 {:<6} {:>4} {:>4}", at.step,
                           fmt::format("ewe {}", at.id), at.step, 2 * at.id);
    };
    EXPECT_EQ(
        herd_in(
            "time                    id     x    y\n----------------------- ------ ---- ----\n" +
            long_rows(ruled) + "\n(60 rows affected)\n")
            .figures(),
        the_herd);
    EXPECT_THAT(herd_in("\x89HDF\r\n\x1A\n").error, HasSubstr("HDF5"));
}

TEST(RivalColumns, RoundedTimesGiveWayToASteadyFrameRate) {
    for (const double rate : {28.0, 29.97, 60.0, 120.0}) {
        const auto cells = [&](HerdStep at) {
            return fmt::format(",{:.6f},{}", 100 * at.step / rate, at.y());
        };
        const auto time = [&](HerdStep at) { return fmt::format("{:.2f}", at.step / rate); };
        const auto both = [&](HerdStep at) { return frame_cell(at) + ',' + time(at); };
        EXPECT_EQ(
            herd_in("frame,time,x1,y1,x2,y2,x3,y3\n" + wide_rows(both, cells, 200), in_centimetres)
                .figures(),
            the_herd)
            << rate;
        if (rate > 100) continue;
        EXPECT_EQ(herd_in("time,x1,y1,x2,y2,x3,y3\n" + wide_rows(time, cells, 200), in_centimetres)
                      .figures(),
                  the_herd)
            << rate;
    }
}

TEST(RivalColumns, ClocksAreChosenByTheirUnitsOrRefusedWhereTheyDisagree) {
    using Case = std::tuple<std::string, StepText, lab::TrackHints, std::string>;
    const auto two = [](double first, double second) {
        return [=](HerdStep at) {
            return fmt::format("{:.7g},{:.7g}", first * at.step, second * at.step);
        };
    };
    const auto coarse = [](HerdStep at) {
        return fmt::format("{:.1f},{}", at.time(), 40 * at.step);
    };
    const auto mangled = [](HerdStep at) {
        return fmt::format("{},{}", at.step, at.step == 5 ? 0.02 : at.time());
    };
    for (const auto& [header, start, hints, result] : std::vector<Case>{
             {"timestamp,time", two(40'000, 0.04), in_centimetres, the_herd},
             {"timestamp,t_ms", two(40, 40), in_centimetres, the_herd},
             {"timestamp,time", two(0.1, 0.04), in_centimetres, "choose one with --time"},
             {"time (s),t_ms", two(0.08, 40), in_centimetres, "choose one with --time"},
             {"time (s),t_ms", coarse, in_centimetres, the_herd},
             {"frame,time", two(1, 40), in_centimetres, "--time-unit"},
             {"frame,time", two(1, 40), video_hints, the_herd},
             {"frame,time", two(1, 0.02), video_hints, "shows 50 frames a second"},
             {"frame,time", mangled, in_centimetres,
              "t.csv:7: time \"0.02\": this does not go forward"},
             {"frame,time", mangled, video_hints, the_herd},
         }) {
        EXPECT_THAT(herd_in(header + ",x1,y1,x2,y2,x3,y3\n" + wide_rows(start, centre_cells), hints)
                        .figures(),
                    HasSubstr(result))
            << header;
    }
}

TEST(RivalColumns, TheCentreIsChosenOverTheHeadButNotTheHerdsCentreOverTheAnimal) {
    const auto with = [](const std::string& header, const StepText& cells) {
        return herd_in("frame,id," + header + '\n' + long_rows([&](HerdStep at) {
                           return fmt::format("{},{}{}", at.step, at.id, cells(at));
                       }),
                       video_hints)
            .figures();
    };
    const auto head_first = [](HerdStep at) {
        return fmt::format(",{},{}{}", at.head_x(), at.head_y(), centre_cells(at));
    };
    EXPECT_EQ(with("head_x,head_y,body_x,body_y", head_first), the_herd);
    EXPECT_EQ(with("x,y,centroid_x,centroid_y", head_first), the_herd);
    EXPECT_EQ(with("head_x,head_y,x,y", head_first), the_herd);
    EXPECT_EQ(with("x,y,centroid_x,centroid_y",
                   [](HerdStep at) { return centre_cells(at) + centre_cells({at.step, 1}); }),
              the_herd);
    EXPECT_THAT(with("a_x,a_y,b_x,b_y", head_first), HasSubstr("--part"));

    const std::string grid = "frame" + for_each_id(",e{0}_p_x,e{0}_p_y,e{0}_q_x,e{0}_q_y") + '\n' +
                             wide_rows(frame_cell, head_first);
    EXPECT_THAT(herd_in(grid, video_hints).error, HasSubstr("--part"));
    lab::TrackHints hints = video_hints;
    hints.parts = {"q"};
    EXPECT_EQ(herd_in(grid, hints).figures(), the_herd);
}

TEST(RivalColumns, AMarkAmongHundredsIsForThousandsIfTheFileShowsSo) {
    const auto with = [](const std::string& half, const std::string& thousand) {
        return herd_in("t;x;y\n0;998;100\n" + half + ";999;100\n1;" + thousand + ";100\n");
    };
    EXPECT_EQ(with("0.5", "1,000").speed().mean, 2);
    EXPECT_EQ(with("0,5", "1.000").speed().mean, 2);
    EXPECT_THAT(with("2", "1.000").error, HasSubstr("--decimal"));
}

TEST(RivalColumns, ACopiedFileALandmarkAndTheHerdsCentreAreNoAnimals) {
    const Scratch scratch;
    const auto row = [](HerdStep at) { return frame_cell(at) + centre_cells(at); };
    for (int id = 0; id < 4; ++id)
        scratch.write(fmt::format("{}.csv", id), "frame,x,y\n" + long_rows(row, 20, id % 3));
    EXPECT_EQ(herd_at(scratch.path(), video_hints).figures(), the_herd);
    const auto start = [](HerdStep at) {
        return frame_cell(at) + ",7,9" + centre_cells({at.step, 1});
    };
    EXPECT_EQ(herd_in("frame,nest_x,nest_y,centroid_x,centroid_y,x1,y1,x2,y2,x3,y3\n" +
                          wide_rows(start, centre_cells),
                      video_hints)
                  .figures(),
              the_herd);
}

TEST(TrackClocks, TakeNoVelocityAcrossASilenceOfTheWholeHerd) {
    // The herd rests through one missed fix. With a lag, the collars are out of step too.
    for (const int lag : {0, 1}) {
        const HerdReading herd =
            herd_in("t,id,x,y\n" + long_rows([&](HerdStep at) {
                        const int walked = 10 * at.step + lag * at.id;
                        return fmt::format("{},{},{},{}", walked + (at.step > 9 ? 10 : 0), at.id,
                                           walked, 2 * at.id);
                    }));
        EXPECT_EQ(herd.figures(), the_herd) << lag;
        EXPECT_EQ(herd.repairs.pauses, 1) << lag;
    }
}

/// Fixes from midnight, on a clock that changes by `change` minutes after `at_minute`.
std::string collars_on(const std::string& date, int every, int at_minute, int change,
                       bool sorted = false) {
    std::vector<std::string> rows;
    for (int id = 0; id < 3; ++id) {
        for (int minute = 0; minute < 700; minute += every) {
            const int shown = minute + (minute >= at_minute ? change : 0);
            rows.push_back(fmt::format("{} {:02}:{:02}:00,{},{},{}\n", date, shown / 60, shown % 60,
                                       id, 60 * minute, 2 * id));
        }
    }
    if (sorted) std::ranges::sort(rows);
    std::string text = "timestamp,id,x,y\n";
    for (const std::string& row : rows) text += row;
    return text;
}

TEST(TrackClocks, NeverAverageARepeatedHour) {
    for (const int every : {1, 7, 30, 60, 120}) {
        for (const bool sorted : {false, true}) {
            for (const std::string& file : {collars_on("2023-10-29", every, 180, -60, sorted),
                                            collars_on("2024-11-03", every, 120, -60, sorted)}) {
                const HerdReading herd = herd_in(file);
                EXPECT_EQ(herd.figures(), the_herd) << every << file.substr(0, 40);
                EXPECT_THAT(herd.warnings, HasSubstr("clocks went back")) << every;
            }
        }
        EXPECT_EQ(herd_in(collars_on("2024-03-31", every, 120, 60)).figures(), the_herd) << every;
        EXPECT_EQ(herd_in(collars_on("2023-10-29", every, 0, 0)).warnings, "") << every;
    }
    // On a night that no rule knows, the two hours are left out.
    const HerdReading unknown = herd_in(collars_on("2023-06-14", 10, 180, -60));
    EXPECT_EQ(unknown.figures(), the_herd);
    EXPECT_THAT(unknown.warnings, HasSubstr("clocks went back"));
}

TEST(TrackClocks, TimesThatASpreadsheetHasCutAreRefused) {
    const auto cut = [](const StepText& time) {
        return herd_in("timestamp,id,lon,lat\n" + long_rows([&](HerdStep at) {
                           return fmt::format("{},{},{}", time(at), at.id,
                                              herd_degrees(90 * at.step, at.id));
                       }))
            .error;
    };
    EXPECT_THAT(cut([](HerdStep at) { return fmt::format("{:02}:40.0", at.step); }),
                HasSubstr("spreadsheet"));
    EXPECT_THAT(cut([](HerdStep at) { return fmt::format("2/23/2024 9:{:02}", 3 * at.step / 2); }),
                HasSubstr("spreadsheet"));
    EXPECT_THAT(cut([](HerdStep at) { return fmt::format("2/23/2024 9:{:02}", at.step / 4); }),
                HasSubstr("spreadsheet"));
}

TEST(TrackSpikes, AreJudgedByTheFilesOwnSpeedsInAnyUnit) {
    // Which steps of the middle animal are off its path, and where it is said to be then.
    for (const auto& [first, last, place] :
         std::vector<std::tuple<int, int, std::string>>{{6, 6, "124,900"},
                                                        {6, 8, "600,250"},
                                                        {0, 0, "700,250"},
                                                        {18, 19, "900,250"},
                                                        {3, 14, "0,0"}}) {
        const auto row = [&](HerdStep at) {
            const bool off = at.id == 1 && at.step >= first && at.step <= last;
            return fmt::format("{},{}{}", at.step, at.id, off ? ',' + place : centre_cells(at));
        };
        const HerdReading pixels = herd_in("frame,id,x,y\n" + long_rows(row));
        EXPECT_EQ(pixels.speed().mean, 4) << place;
        EXPECT_EQ(pixels.repairs.spikes, last - first + 1) << place;
        EXPECT_EQ(herd_in("t,id,x,y\n" + long_rows(row)).speed().mean, 4) << place;
        EXPECT_EQ(herd_in("t,id,x,y\n" + long_rows(row), {.top_speed = 1e6}).repairs.spikes, 0);
    }
}

TEST(TrackSpikes, NoiseAndABoltAreNone) {
    const HerdReading herd =
        herd_in("t,id,x,y\n" +
                long_rows(
                    [](HerdStep at) {
                        const auto noise = draw(1, Purpose::review, at.id, at.step);
                        const int bolt = at.id == 0 ? 8 * std::clamp(at.step - 500, 0, 3) : 0;
                        return fmt::format("{},{},{},{}", at.step, at.id, bolt + 0.1 * noise[0],
                                           2 * at.id + 0.1 * noise[1]);
                    },
                    1'000));
    EXPECT_EQ(herd.repairs.fixes, 3'000);
}

TEST(TrackNames, ASlipInAKindIsMendedAndOneInAnIdIsNamed) {
    const std::array kinds{"sheep", "sheeo", "SHEEP."};
    const HerdReading herd = herd_in(
        "t,id,kind,x,y\n" + long_rows([&](HerdStep at) {
            const std::array names{at.step == 2 ? "ZOE\u0308" : "Zo\u00eb", "Bea", "Clover"};
            return fmt::format("{0},{1},{2},{0},{3}", at.step, names.at(at.id), kinds.at(at.id),
                               2 * at.id);
        }));
    EXPECT_EQ(herd.figures(), the_herd);
    EXPECT_EQ(herd.measures.animals, 3);
    EXPECT_THAT(herd.warnings, HasSubstr("\"sheeo\" is taken as sheep"));
    EXPECT_THAT(
        herd_in("t,id,x,y\n0,Clover,0,0\n1,Clover,1,0\n2,Clvoer,2,0\n3,Clover,3,0\n").warnings,
        HasSubstr("may be a slip for Clover"));
}

}  // namespace
}  // namespace skittish::test
