#include "app/files/models/conversion.h"

#include "app/files/whole_file.h"
#include "core/assets/model.h"
#include "core/base/version.h"
#include "core/schema/json/json_writer.h"

namespace covey {
namespace {

std::string blankDigest() {
    std::string zeros(digestOf("").size(), '0');
    return zeros;
}

/// Where the digest begins.
std::optional<std::size_t> placeOfDigest(std::string_view bytes) {
    constexpr std::string_view key = R"("coveyDigest": ")";
    const std::size_t at = bytes.find(key);
    if (at == std::string_view::npos || at + key.size() + blankDigest().size() > bytes.size()) return std::nullopt;
    return at + key.size();
}

}  // namespace

Value conversionAsset(const std::string& origin) {
    return Value::Object{{"version", "2.0"},
                         {"generator", std::string("Covey ") + version()},
                         {"extras", Value::Object{{"convertedFrom", origin}, {"coveyDigest", blankDigest()}}}};
}

bool sealConversion(std::string& bytes) {
    const std::optional<std::size_t> at = placeOfDigest(bytes);
    if (!at) return false;
    const std::size_t size = blankDigest().size();
    bytes.replace(*at, size, blankDigest());
    bytes.replace(*at, size, digestOf(bytes));
    return true;
}

bool isUntouchedConversion(const QString& path, const std::string& origin) {
    const Result<std::string> bytes = readWholeFile(path, "a model", qint64{mostModelBytes});
    if (!bytes || bytes->find(R"("convertedFrom": )" + writeJsonLine(origin)) == std::string::npos) return false;
    std::string sealedAgain = *bytes;
    return sealConversion(sealedAgain) && sealedAgain == *bytes;
}

}  // namespace covey
