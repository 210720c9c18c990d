#include "core/base/record_layout.h"

namespace covey {

void PartLister::listMembers(AffineTransform& placement, Domain domain) {
    (*this)("x", placement.x, domain);
    (*this)("y", placement.y, domain);
    (*this)("z", placement.z, domain);
    (*this)("origin", placement.origin, domain);
}

void PartLister::listMembers(Aabb& box, Domain domain) {
    (*this)("low", box.low, domain);
    (*this)("high", box.high, domain);
}

std::size_t PartLister::enter(std::string_view name) {
    const std::size_t outer = prefix_.size();
    if (!name.empty()) prefix_.append(name).push_back('.');
    return outer;
}

void PartLister::add(std::string_view name, const void* member, RecordPart part) {
    part.name = prefix_ + std::string(name);
    part.offset = std::size_t(static_cast<const std::byte*>(member) - static_cast<const std::byte*>(record_));
    layout_->size += part.size;
    layout_->parts.push_back(std::move(part));
}

}  // namespace covey
