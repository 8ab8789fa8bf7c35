<?php

#[StrictProperties]
class DateError extends Error {}

#[StrictProperties]
class DateObjectError extends DateError {}

#[StrictProperties]
class DateRangeError extends DateError {}

#[StrictProperties]
class DateException extends Exception {}

#[StrictProperties]
class DateInvalidTimeZoneException extends DateException {}

#[StrictProperties]
class DateInvalidOperationException extends DateException {}

#[StrictProperties]
class DateMalformedStringException extends DateException {}

#[StrictProperties]
class DateMalformedIntervalStringException extends DateException {}

#[StrictProperties]
class DateMalformedPeriodStringException extends DateException {}
