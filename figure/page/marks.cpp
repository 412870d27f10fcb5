#include "figure/page/marks.hpp"

#include "body/life.hpp"

namespace skittish::figure::page {
namespace {

constexpr double most_marks_of_a_kind = 150;
/// A flight is a new alarm only if none of that species has fled for this long.
constexpr double calm_s = 5;

struct Mark {
    std::string_view kind;
    double time_s = 0;
    AnimalId first = 0;
    std::size_t count = 0;
};

class Marks {
  public:
    explicit Marks(double end_s) : width_s_(end_s / most_marks_of_a_kind) {}

    /// Those of one kind must come in order.
    void add(const Mark& mark) {
        std::vector<Mark>& marks = by_kind_[mark.kind];
        if (marks.empty() || mark.time_s > marks.back().time_s + width_s_) {
            marks.push_back(mark);
        } else {
            marks.back().count += mark.count;
        }
    }

    [[nodiscard]] std::vector<Mark> in_order() const {
        std::vector<Mark> all;
        for (const auto& [kind, marks] : by_kind_)
            all.insert(all.end(), marks.begin(), marks.end());
        std::ranges::stable_sort(all, {}, &Mark::time_s);
        return all;
    }

  private:
    double width_s_;
    std::map<std::string_view, std::vector<Mark>> by_kind_;
};

void add_alarms(const Motion& motion, Marks& marks) {
    // By species: the last still in which one fled, and when that was.
    std::map<std::size_t, std::pair<std::size_t, double>> last_flights;
    for (std::size_t number = 0; const Still& still : motion.stills()) {
        for (std::size_t row = 0; row < still.ids.size(); ++row) {
            if (motion.whole_at<Action>(still, row, Motion::Value::action) != Action::flee)
                continue;
            const auto [last, is_first] = last_flights.try_emplace(
                motion.whole_at<std::size_t>(still, row, Motion::Value::species));
            if (is_first ||
                (number > last->second.first + 1 && still.time_s > last->second.second + calm_s))
                marks.add({"alarm", still.time_s, still.ids[row], 1});
            last->second = {number, still.time_s};
        }
        ++number;
    }
}

}  // namespace

Json marks_of(const Recording& recording, const Cast& cast, const Motion& motion) {
    const double end_s = motion.stills().back().time_s;
    const double rate_hz = recording.head().tick_rate_hz;
    Marks marks(end_s);
    add_alarms(motion, marks);
    for (const auto& [tick, animals, pedigree] : recording.births()) {
        const bool are_born = !pedigree.mothers.empty() && pedigree.mothers.front() != no_animal;
        if (are_born) marks.add({"birth", tick / rate_hz, animals.first, animals.count});
    }
    for (const auto& [tick, cause, animals] : recording.deaths()) {
        if (cause == Deaths::removed || animals.empty()) continue;
        const bool are_caught = cause == Death::cause_names.at(index(Death::Cause::caught));
        marks.add(
            {are_caught ? "catch" : "death", tick / rate_hz, animals.front(), animals.size()});
    }
    Json all = Json::array();
    for (const auto& [kind, time_s, first, count] : marks.in_order()) {
        // A mark stands at the first frame that shows what happened.
        const auto shown = std::ranges::lower_bound(motion.stills(), time_s, {}, &Still::time_s);
        if (shown == motion.stills().end()) break;
        all.push_back({{"kind", kind},
                       {"time", shown->time_s},
                       {"animal", first},
                       {"species", cast.species_of(first)},
                       {"count", count}});
    }
    return all;
}

}  // namespace skittish::figure::page
