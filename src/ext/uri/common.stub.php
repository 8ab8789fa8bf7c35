<?php

namespace Uri;

#[StrictProperties]
class UriException extends \Exception {}

#[StrictProperties]
class UriError extends \Error {}

#[StrictProperties]
class InvalidUriException extends UriException {}

enum UriComparisonMode
{
    case IncludeFragment;
    case ExcludeFragment;
}
