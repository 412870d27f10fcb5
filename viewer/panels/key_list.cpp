#include "viewer/panels/key_list.hpp"

#include "viewer/panels/widgets.hpp"

namespace skittish::viewer {

std::vector<KeyHelp> keys_for(const Feed::Status& status) {
    std::vector<KeyHelp> all;
    const auto add_if = [&](bool works, std::initializer_list<KeyHelp> more) {
        if (works) all.insert(all.end(), more);
    };
    add_if(
        status.controllable || !status.live,
        {{"Space", "pause, or play"}, {"full stop", "step forward"}, {"[  ]", "slower, faster"}});
    add_if(!status.live,
           {{"comma", "step back"}, {"Left, Right", "skip 5 s"}, {"Home", "go to the start"}});
    add_if(status.restartable && status.finished,
           {{"R", "restart"}, {"N", "restart with the next seed"}});
    add_if(true, {{"click, Tab", "inspect an animal"},
                  {"Escape", "stop inspecting"},
                  {"K", "colour by family or gene"},
                  {"drag", "turn the camera"},
                  {"wheel", "zoom"},
                  {"W A S D", "move it (or right-drag)"},
                  {"O", "follow the herd again"}});
    add_if(status.controllable, {{"P", "place a wolf"},
                                 {"drag a wolf", "lead it about"},
                                 {"Delete", "take it away"},
                                 {"T", "walk in"},
                                 {"C, X", "call, shout"},
                                 {"Y, B", "give good food, or bad"}});
    add_if(true, {{"M", "hide the map and plot"}, {"H", "hide the panels"}, {"Q", "quit"}});
    return all;
}

void show_keys(const Feed::Status& status) {
    for (const auto& [keys, meaning] : keys_for(status)) {
        faint_text(keys);
        ImGui::SameLine(6.2F * em());
        text(meaning, Font::small);
    }
}

}  // namespace skittish::viewer
