#pragma once

#include <map>

#include "lab/study/presets.hpp"
#include "lab/study/serve/files.hpp"
#include "lab/study/serve/swarms.hpp"
#include "lab/study/store.hpp"

namespace skittish::study {

/// All that a participant can reach. It owns neither socket nor clock.
///
///     GET  /, /NAME          the page and its parts
///     GET  /api/study        what to show before joining
///     GET  /clip/TOKEN/STEP  what to show at a step, by a name that says nothing of it
///     POST /api/join         {token, study}; these three return the participant's next step
///     POST /api/resume       {token}
///     POST /api/answer       {token, step, answers}
///     POST /api/swarm        {token, step, answers}: the next frames, with the sliders so
///
/// To repeat a join or an answer changes nothing, so a page may always try again. Other answers
/// for a step that has been taken are refused, with 409.
class Site {
  public:
    /// Unless `secret` is empty, every path above is served under /SECRET, and nowhere else.
    Site(const Study& study, Store& store, const std::vector<std::filesystem::path>& clips,
         std::string secret);

    Response respond(Request request, double now_s);

  private:
    struct Call;

    [[nodiscard]] Response get(const Request& request) const;
    [[nodiscard]] Response get_clip(std::string_view path, std::string_view range) const;
    Response post(const Request& request, double now_s);
    Response join(const Call& call, const std::string& address, double now_s);
    Response answer(const Call& call, Participant participant);
    [[nodiscard]] Response answer_again(const Call& call, const Participant& participant) const;
    Response fly(const Call& call, const Participant& participant, double now_s);
    [[nodiscard]] Response next_step(const Participant& participant) const;
    /// Null at the closing step, and after it.
    [[nodiscard]] const Condition* shown_to(const Participant& participant) const;

    const Study* study_;
    Store* store_;
    std::string id_;
    std::string secret_;
    std::map<std::string, ServedFile, std::less<>> page_;
    std::vector<ServedFile> clips_;
    RatedPresets presets_;
    Swarms swarms_;
    // A whole class may share an address, and a live swarm takes four requests a second.
    Throttle requests_{{1000, 300}};
    Throttle joins_{{100, 0.2}};
};

}  // namespace skittish::study
