#include "core/io/import/emitters/binary_plist_check.h"

#include <fmt/format.h>
#include <algorithm>
#include <cstdint>
#include <vector>
#include "core/io/import/emitters/emitter_file.h"

namespace covey {
namespace {

constexpr std::size_t trailerBytes = 32;

class PlistWalk {
public:
    explicit PlistWalk(std::string_view bytes)
        : bytes_(bytes),
          trailer_(bytes.size() - trailerBytes),
          offsetBytes_(numberAt(trailer_ + 6, 1)),
          linkBytes_(numberAt(trailer_ + 7, 1)),
          objects_(numberAt(trailer_ + 8, 8)),
          table_(numberAt(trailer_ + 24, 8)) {}

    bool isWhole() const {
        return offsetBytes_ > 0 && offsetBytes_ <= 8 && linkBytes_ > 0 && linkBytes_ <= 8 && table_ < trailer_ &&
               objects_ > 0 && objects_ <= (trailer_ - table_) / offsetBytes_;
    }
    std::optional<Problem> run() { return visit(numberAt(trailer_ + 16, 8)); }

private:
    /// Big-endian; past the end it reads zeros.
    std::uint64_t numberAt(std::uint64_t at, std::uint64_t size) const {
        std::uint64_t number = 0;
        for (std::uint64_t i = 0; i < std::min<std::uint64_t>(size, 16); ++i)
            number = number << 8U | (at + i < bytes_.size() ? std::uint8_t(bytes_[at + i]) : 0U);
        return number;
    }

    std::optional<Problem> visit(std::uint64_t object) {
        if (object >= objects_) return Problem{"", "the property list is damaged: it refers to a value that it lacks"};
        if (std::ranges::find(open_, object) != open_.end())
            return Problem{"", "the property list has a cycle: a value holds itself"};
        if (open_.size() > deepestPlist)
            return Problem{"", fmt::format("the property list is nested more than {} deep", deepestPlist)};
        std::uint64_t at = numberAt(table_ + object * offsetBytes_, offsetBytes_);
        const std::uint64_t marker = numberAt(at++, 1);
        const std::uint64_t kind = marker >> 4U;
        // Kinds from 4 to 6 are data and texts, and those from 10 hold others. A length of 15 is followed by the real
        // one.
        const bool hasLength = (kind >= 4 && kind <= 6) || kind >= 10;
        std::uint64_t length = hasLength ? marker & 15U : 0;
        if (length == 15) {
            const std::uint64_t size = std::uint64_t{1} << (numberAt(at++, 1) & 15U);
            length = numberAt(at, size);
            at += size;
        }
        if (length > bytes_.size()) return Problem{"", "the property list is damaged: a value is longer than the file"};
        unpacked_ += length;
        if (++values_ > mostPlistValues || unpacked_ > 2 * maxEmitterFileBytes)
            return Problem{"",
                           fmt::format("the property list holds more than {} values or {} MiB, which no emitter needs",
                                       mostPlistValues, maxEmitterFileBytes >> 19U)};
        const std::uint64_t letterBytes = kind - 4;
        for (std::uint64_t letter = 0; (kind == 5 || kind == 6) && letter < length; ++letter)
            if (numberAt(at + letter * letterBytes, letterBytes) == 0)
                return Problem{"", "the property list is damaged: a text holds a NUL"};
        open_.push_back(object);
        for (std::uint64_t link = 0; kind >= 10 && link < length * (kind == 13 ? 2 : 1); ++link)
            if (std::optional<Problem> fault = visit(numberAt(at + link * linkBytes_, linkBytes_))) return fault;
        open_.pop_back();
        return std::nullopt;
    }

    std::string_view bytes_;
    std::uint64_t trailer_;
    std::uint64_t offsetBytes_;
    std::uint64_t linkBytes_;
    std::uint64_t objects_;
    std::uint64_t table_;
    std::vector<std::uint64_t> open_;
    std::uint64_t values_ = 0;
    std::uint64_t unpacked_ = 0;
};

}  // namespace

std::optional<Problem> checkBinaryPlist(std::string_view bytes) {
    if (bytes.size() <= trailerBytes || !PlistWalk(bytes).isWhole())
        return Problem{"", "the file is truncated: the property list's index is missing from its end"};
    return PlistWalk(bytes).run();
}

}  // namespace covey
