// What the process that converts an FBX or OBJ file and the one that starts it agree on.

#pragma once

#include <optional>
#include <string>
#include <string_view>

#include <QString>

#include "core/schema/json/value.h"

namespace covey {

inline constexpr qint64 mostConvertedBytes = qint64{256} << 20U;

/// How long a file of this size may take.
inline int conversionSeconds(qint64 fileBytes) { return 30 + int(fileBytes >> 19U); }

/// Each line of a report begins with one of these. The rest is percent-encoded.
struct ConversionReport {
    static constexpr std::string_view error = "covey error: ";
    static constexpr std::string_view warning = "covey warning: ";
    static constexpr std::string_view usedFile = "covey file: ";
};

// A converted file has a mark: its origin, which is the source's path from its own folder, and a digest of its bytes.
// So a later import of that source knows it for its own and unchanged, and no other file is ever replaced.

/// glTF's `asset`, with room for the digest.
Value conversionAsset(const std::string& origin);
/// Fills in the digest. False if the bytes have no room for one.
bool sealConversion(std::string& bytes);
/// Whether the file is a conversion with this origin, as it was written.
bool isUntouchedConversion(const QString& path, const std::string& origin);

}  // namespace covey
