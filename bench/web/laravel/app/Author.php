<?php

namespace App;

final class Author extends \Illuminate\Database\Eloquent\Model
{
}
