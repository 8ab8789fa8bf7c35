--TEST--
Days convert to each calendar and back
--FILE--
<?php
foreach ([CAL_GREGORIAN, CAL_JULIAN, CAL_JEWISH, CAL_FRENCH] as $calendar) {
    $text = '';
    for ($day = 2375840; $day < 2380953; $day++) {
        $date = cal_from_jd($day, $calendar);
        if (cal_to_jd($calendar, $date['month'], $date['day'], $date['year']) !== $day) echo "lost $day\n";
        $text .= $date['date'] . $date['monthname'];
    }
    echo $date['date'], ' ', md5($text), "\n";
}
echo jdtogregorian(1), ' ', cal_days_in_month(CAL_GREGORIAN, 2, 1900), ' ', easter_days(2024), ' ', easter_days(1500), "\n";
--EXPECT--
9/22/1806 9eed5715fe0c3211395266c02e16b404
9/10/1806 85d5ed965b6be5590ae904e57274eb04
1/10/5567 5aaab44d605b76af1f45d555f29ff964
13/5/14 7a330c16c66ac6b906d6e0063a997006
11/25/-4714 28 10 29
