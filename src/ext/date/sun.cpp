// Sunrise, sunset and twilight, from the sun's mean orbital elements. Angles are in degrees.
#include <cmath>
#include <numbers>

#include "ext/date/moment.h"
#include "ext/date/sun.stub.h"
#include "runtime/convert.h"
#include "runtime/errors.h"
#include "runtime/ini.h"

namespace tusk::ext {
namespace {

using MaybeFloat = std::optional<double>;

constexpr double kRadiansPerDegree = std::numbers::pi / 180;
constexpr int64_t kNoonOfJanuaryFirst2000 = 946728000;

enum class SunFormat : uint8_t { Timestamp, Text, Hours };

double sine(double degrees) { return std::sin(degrees * kRadiansPerDegree); }
double cosine(double degrees) { return std::cos(degrees * kRadiansPerDegree); }
double angle_of(double y, double x) { return std::atan2(y, x) / kRadiansPerDegree; }

/// The sun's course over a place on one day of the default time zone.
class SolarDay {
public:
    SolarDay(int64_t timestamp, double latitude, double longitude) : latitude_(latitude) {
        midnight_ = static_cast<double>(date::Moment{timestamp, 0, date::default_zone()}.wall().days()) * 86400;
        const double day = (midnight_ - kNoonOfJanuaryFirst2000) / 86400 + 2 - longitude / 360;

        const double mean_anomaly = 356.0470 + 0.9856002585 * day;
        const double perihelion = 282.9404 + 4.70935e-5 * day;
        const double eccentricity = 0.016709 - 1.151e-9 * day;
        const double anomaly = mean_anomaly + eccentricity / kRadiansPerDegree * sine(mean_anomaly) *
                                                  (1 + eccentricity * cosine(mean_anomaly));
        const double x = cosine(anomaly) - eccentricity;
        const double y = std::sqrt(1 - eccentricity * eccentricity) * sine(anomaly);
        const double ecliptic_longitude = angle_of(y, x) + perihelion;
        const double obliquity = 23.4393 - 3.563e-7 * day;

        const double right_ascension =
            angle_of(sine(ecliptic_longitude) * cosine(obliquity), cosine(ecliptic_longitude));
        const double sidereal_time = mean_anomaly + perihelion + longitude;
        declination_ = std::asin(sine(ecliptic_longitude) * sine(obliquity)) / kRadiansPerDegree;
        radius_ = 0.2666 / std::hypot(x, y);
        transit_ = 12 - std::remainder(sidereal_time - right_ascension, 360) / 15;
    }

    /// In hours after midnight UTC.
    double transit() const { return transit_; }
    /// The sun's apparent radius.
    double radius() const { return radius_; }
    /// The cosine of the hour angle at `altitude`: 1 or more if the sun stays below it, -1 or less if above.
    double crossing(double altitude) const {
        return (sine(altitude) - sine(latitude_) * sine(declination_)) / (cosine(latitude_) * cosine(declination_));
    }
    double hour_of(double crossing, bool is_setting) const {
        return transit_ + (is_setting ? 1 : -1) * std::acos(crossing) / kRadiansPerDegree / 15;
    }
    int64_t timestamp_of(double hour) const { return float_to_int(hour * 3600 + midnight_); }

private:
    double latitude_;
    double midnight_ = 0;
    double declination_ = 0;
    double radius_ = 0;
    double transit_ = 0;
};

double or_setting(MaybeFloat given, std::string_view name) {
    return given ? *given : to_float(Value::string(ini().get_string(name)));
}

Value sun_event(bool is_setting, int64_t timestamp, int64_t format, MaybeFloat latitude, MaybeFloat longitude,
                MaybeFloat zenith, MaybeFloat utc_offset) {
    if (format < 0 || format > static_cast<int>(SunFormat::Hours)) {
        throw_argument_value_error(
            2, "must be one of SUNFUNCS_RET_TIMESTAMP, SUNFUNCS_RET_STRING, or SUNFUNCS_RET_DOUBLE");
    }
    const SolarDay day(timestamp, or_setting(latitude, "date.default_latitude"),
                       or_setting(longitude, "date.default_longitude"));
    const double altitude = 90 - or_setting(zenith, is_setting ? "date.sunset_zenith" : "date.sunrise_zenith");
    const double crossing = day.crossing(altitude - day.radius());
    if (!(std::abs(crossing) < 1)) return false;
    double hour = day.hour_of(crossing, is_setting);
    if (static_cast<SunFormat>(format) == SunFormat::Timestamp) return day.timestamp_of(hour);

    hour += utc_offset.value_or(date::default_zone().at(0).offset / 3600.0);
    if (hour > 24 || hour < 0) hour -= std::floor(hour / 24) * 24;
    if (!(hour >= 0 && hour <= 24)) return false;
    if (static_cast<SunFormat>(format) == SunFormat::Hours) return hour;
    return Value::string(
        fmt::format("{:02}:{:02}", static_cast<int>(hour), static_cast<int>(60 * (hour - std::floor(hour)))));
}

}  // namespace

static Value php_date_sunrise(int64_t timestamp, int64_t format, MaybeFloat latitude, MaybeFloat longitude,
                              MaybeFloat zenith, MaybeFloat utc_offset) {
    return sun_event(false, timestamp, format, latitude, longitude, zenith, utc_offset);
}

static Value php_date_sunset(int64_t timestamp, int64_t format, MaybeFloat latitude, MaybeFloat longitude,
                             MaybeFloat zenith, MaybeFloat utc_offset) {
    return sun_event(true, timestamp, format, latitude, longitude, zenith, utc_offset);
}

static Arr php_date_sun_info(int64_t timestamp, double latitude, double longitude) {
    if (!std::isfinite(latitude)) throw_argument_value_error(2, "must be finite");
    if (!std::isfinite(longitude)) throw_argument_value_error(3, "must be finite");
    const SolarDay day(timestamp, latitude, longitude);
    Arr result = Array::make(9);
    const auto add = [&](std::string_view begin, std::string_view end, double altitude) {
        const double crossing = day.crossing(altitude);
        const bool crosses = std::abs(crossing) < 1;
        result->set_name(begin, crosses ? Value(day.timestamp_of(day.hour_of(crossing, false))) : Value(crossing < 0));
        result->set_name(end, crosses ? Value(day.timestamp_of(day.hour_of(crossing, true))) : Value(crossing < 0));
    };
    add("sunrise", "sunset", -35.0 / 60 - day.radius());
    result->set_name("transit", day.timestamp_of(day.transit()));
    add("civil_twilight_begin", "civil_twilight_end", -6);
    add("nautical_twilight_begin", "nautical_twilight_end", -12);
    add("astronomical_twilight_begin", "astronomical_twilight_end", -18);
    return result;
}

}  // namespace tusk::ext
