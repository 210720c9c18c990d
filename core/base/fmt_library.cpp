// The compiled part of fmt, from its headers. Its own library is a shared one on Debian, and in its header-only mode
// each of our units would compile all this again.

#include <fmt/format-inl.h>

FMT_BEGIN_NAMESPACE
namespace detail {

// The headers only declare these.
template thousands_sep_result<char> thousands_sep_impl<char>(locale_ref);
template char decimal_point_impl<char>(locale_ref);
template dragonbox::decimal_fp<float> dragonbox::to_decimal<float>(float) noexcept;
template dragonbox::decimal_fp<double> dragonbox::to_decimal<double>(double) noexcept;
#if FMT_VERSION >= 100000 && FMT_VERSION < 110100
template void vformat_to<char>(buffer<char>&, string_view, vformat_args<>::type, locale_ref);
#endif

}  // namespace detail
FMT_END_NAMESPACE
