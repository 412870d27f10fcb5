#pragma once

#include "common/recording/recording.hpp"
#include "lab/tracks/track_stream.hpp"

namespace skittish {
struct Model;
}

/// A simulation, seen as tracks.
namespace skittish::lab {

std::vector<Tracks::Animal> animals_of(const RecordingHead& head, const Model& scenario);
/// The sightings of the first `count` animals, leaving out those that are absent.
std::vector<Sighting> sightings_of(const Frame& frame, std::size_t count);

/// Reads the file as it is replayed.
TrackStream stream_recording(const std::string& path, Warnings& warnings);

}  // namespace skittish::lab
