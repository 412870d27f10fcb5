#pragma once

#include <map>
#include <string>

#include "lab/study/design/study.hpp"

/// What must stay the same for answers to be pooled. Comments, layout, and whatever only bears on
/// the analysis are no part of it.
namespace skittish::study {

/// A digest for each part of a study, by a name for that part that suits a message.
using Fingerprint = std::map<std::string, std::string>;

/// The fingerprint of what participants are asked.
Fingerprint wording_of(const Study& study);
/// The fingerprint of what participants are asked and shown. This reads the researcher's own
/// videos.
Fingerprint fingerprint_of(const Study& study, std::int64_t model = model_version);

/// The digest of all that decides how a condition looks, under this version of the model.
std::string digest_of(const Condition& condition, std::int64_t model = model_version);

}  // namespace skittish::study
