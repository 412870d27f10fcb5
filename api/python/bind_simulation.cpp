#include "api/python/binding.hpp"
#include "api/python/map.hpp"
#include "api/python/saving.hpp"
#include "api/readings.hpp"
#include "common/os/process.hpp"
#include "figure/with_figures.hpp"
#include "server/map_program.hpp"
#include "world/animal_names.hpp"

namespace skittish::python {
namespace {

using Texts = std::vector<std::string>;
using Pairs = std::vector<std::pair<std::string, std::string>>;

/// Makes `Result function(Simulation&, Arguments...)` a method. It keeps the GIL, so it must be
/// quick.
template <class Result, class... Arguments>
auto method(Result (*function)(Simulation&, Arguments...)) {
    return [function](Handle& handle, Arguments... arguments) {
        return handle.use(
            [&](Simulation& simulation) { return function(simulation, arguments...); });
    };
}

/// The same, for one that may be slow, and that touches no Python object.
template <class Result, class... Arguments>
auto slow_method(Result (*function)(Simulation&, Arguments...)) {
    return [quick = method(function)](Handle& handle, Arguments... arguments) {
        return without_gil([&] { return quick(handle, arguments...); });
    };
}

std::unique_ptr<Handle> handle_of(const auto& make_simulation) {
    return without_gil([&] { return std::make_unique<Handle>(make_simulation()); });
}

py::tuple open_scenario(const std::string& scenario, const Pairs& assignments,
                        std::uint32_t threads, const std::string& program_folder) {
    std::vector<Override> overrides;
    for (const auto& [path, value] : assignments) overrides.push_back({path, value});
    Warnings warnings;
    auto handle = handle_of([&] {
        return start_simulation(
            figure::with_textures(figure::with_figures(load_scenario(scenario, overrides, warnings,
                                                                     map_reader(program_folder))),
                                  program_folder),
            threads);
    });
    return py::make_tuple(std::move(handle), lines_of(warnings));
}

/// Takes the GIL back now and then, so that Ctrl-C can stop a long step between two ticks.
void step_world(Handle& handle, std::uint64_t ticks, bool stop_when_over) {
    constexpr double slice_s = 0.05;
    const auto step_a_while = [&](Simulation& simulation) {
        if (!stop_when_over) simulation.require_time_for(ticks);
        const double until_s = wall_time_s() + slice_s;
        while (ticks > 0 && !(stop_when_over && simulation.world().over())) {
            simulation.step(1);
            if (--ticks > 0 && wall_time_s() > until_s) return false;
        }
        return true;
    };
    for (bool done = false; !done;) {
        {
            const py::gil_scoped_release released;
            done = handle.use(step_a_while);
        }
        if (!done && PyErr_CheckSignals() != 0) throw py::error_already_set();
    }
}

void reset_world(Handle& handle, std::uint64_t seed, const std::optional<std::string>& out,
                 double rate_hz, bool overwrite) {
    without_gil([&] {
        handle.reset(
            seed, out ? std::optional(RecordingRequest{*out, rate_hz, overwrite}) : std::nullopt);
    });
}

void give_orders(Simulation& simulation, const py::buffer& ids, const py::buffer& actions,
                 const py::buffer& headings, const py::buffer& speeds,
                 const std::map<std::string, py::buffer>& emotions) {
    const auto chosen = items_of<Action>(actions);
    const auto headings_degrees = items_of<float>(headings);
    const auto speeds_m_per_s = items_of<float>(speeds);
    Orders orders{chosen, headings_degrees, speeds_m_per_s};
    std::vector<std::vector<float>> levels;
    levels.reserve(emotions.size());
    for (const auto& [emotion, array] : emotions)
        orders.feelings.push_back({emotion, levels.emplace_back(items_of<float>(array))});
    simulation.act(items_of<AnimalId>(ids), orders);
}

py::bytearray read_animals(Simulation& simulation, const std::string& name,
                           const std::optional<py::buffer>& ids) {
    const std::vector<Slot> slots =
        ids ? slots_of(simulation, items_of<AnimalId>(*ids)) : living_slots(simulation.world());
    std::vector<double> values(slots.size());
    take_readings(simulation, name, slots, values);
    return buffer_of(values);
}

Texts species_names(Simulation& simulation) {
    Texts names;
    for (const Species& species : simulation.world().settings().conditions().species)
        names.push_back(species.name);
    return names;
}

Picture map_of(Handle& handle, int size) {
    return slow_method(+[](Simulation& simulation, int pixels) {
        return draw_map(simulation.world(), pixels);
    })(handle, size);
}

void bind_readings(py::class_<Handle>& world) {
    world.def("tick", method(+[](Simulation& s) { return s.world().tick(); }))
        .def("tick_rate", method(+[](Simulation& s) { return s.world().model().tick_rate_hz; }))
        .def("seed", method(+[](Simulation& s) { return s.world().state().seed; }))
        .def("name", method(+[](Simulation& s) { return s.world().model().name; }))
        .def("over", method(+[](Simulation& s) { return s.world().over(); }))
        .def("folded", method(+[](Simulation& s) { return s.world().done(); }))
        .def("hash", slow_method(+[](Simulation& s) { return s.settled().hash(); }))
        .def("species", method(species_names))
        .def("emotions", method(+[](Simulation& s) { return s.world().settings().emotions(); }))
        .def("readings", method(+[](Simulation& s) { return reading_names(s.world()); }))
        .def("has_births", method(+[](Simulation& s) { return s.world().model().has_births; }))
        .def("outside", method(+[](Simulation& s) { return buffer_of(s.outside()); }))
        .def("named", method(+[](Simulation& s, const Texts& names) {
                 return buffer_of(animals_named(s.world().model(), names));
             }))
        .def("read", method(read_animals))
        .def("draw",
             [](Handle& handle, int size) {
                 const Picture map = map_of(handle, size);
                 return std::pair(buffer_of(map.bytes), map.width);
             })
        .def("png",
             [](Handle& handle, int size) { return py::bytes(png_of(map_of(handle, size))); })
        .def("report", [](Handle& handle) {
            const RunReport report = handle.report();
            return std::pair(report.json, text_for_python(report.summary));
        });
}

void bind_inputs(py::class_<Handle>& world) {
    using Ids = const py::buffer&;
    world.def("act", method(give_orders))
        .def("take_over",
             method(+[](Simulation& s, Ids ids) { s.take_over(items_of<AnimalId>(ids)); }))
        .def("set", method(+[](Simulation& s, const std::string& path, const std::string& value) {
                 s.apply(input::Set{path, value});
             }))
        .def("place", method(+[](Simulation& s, const std::string& species, float x, float y) {
                 s.apply(input::Place{species, checked_place(x, y)});
                 return s.world().id_count() - 1;
             }))
        .def("drag", method(+[](Simulation& s, Ids ids, float x, float y) {
                 s.apply(input::Drag{items_of<AnimalId>(ids), checked_place(x, y)});
             }))
        .def("release", method(+[](Simulation& s, Ids ids) {
                 s.apply(input::Release{items_of<AnimalId>(ids)});
             }))
        .def("remove", method(+[](Simulation& s, Ids ids) {
                 s.apply(input::Remove{items_of<AnimalId>(ids)});
             }));
}

}  // namespace

void bind_simulation(py::module_& module) {
    py::class_<Handle> world(module, "World");
    bind_readings(world);
    bind_inputs(world);
    world.def("step", step_world)
        .def("reset", reset_world)
        .def("publish_recording", &Handle::publish_recording)
        .def("finish_recording", &Handle::finish_recording)
        .def("close", &Handle::close, py::call_guard<py::gil_scoped_release>())
        .def("use_threads",
             method(+[](Simulation& s, std::uint32_t count) { s.use({threads_for(count)}); }))
        .def("copy", slow_method(+[](Simulation& s) { return std::make_unique<Handle>(s.copy()); }))
        .def("pickled", [](Handle& handle) {
            const Bytes bytes = slow_method(pickled)(handle);
            return py::bytes(text_of(bytes));
        });

    module.def("open", open_scenario)
        .def("unpickled",
             [](const std::string& bytes) {
                 return handle_of([&] { return unpickled(bytes_of(bytes)); });
             })
        .def("replayed", [](const std::string& path, std::optional<Tick> tick) {
            Warnings warnings;
            auto handle = handle_of([&] { return replayed(path, tick, warnings); });
            return py::make_tuple(std::move(handle), lines_of(warnings));
        });
    module.attr("PICKLE_VERSION") = pickle_version();
    module.attr("ACTIONS") = Texts(action_names.begin(), action_names.end());
    module.attr("POSTURES") = Texts(posture_names.begin(), posture_names.end());
    module.attr("SEXES") = Texts(sex_names.begin(), sex_names.end());
    module.attr("SENSES") = Texts(sense_names().begin(), sense_names().end());
}

}  // namespace skittish::python
