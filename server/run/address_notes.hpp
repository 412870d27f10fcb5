#pragma once

#include <optional>
#include <string>

#include "common/net/key.hpp"
#include "common/recording/recording.hpp"

namespace skittish {

/// Where a run listened and with which key, so that `resume` can let its clients join again.
///
/// Whoever writes a recording can put anything in its notes. These are therefore sealed with the
/// user's own key, together with the recording's path, and count for no other user or path.
struct AddressNotes {
    std::string listen;
    std::string key_file;  ///< empty for the user's own

    void add_to(Notes& notes, const std::string& recording, const net::Key& own_key) const;
    /// Nothing, unless the seal is right.
    static std::optional<AddressNotes> from(Notes notes, const std::string& recording,
                                            const net::Key& own_key);
};

}  // namespace skittish
