<?php

namespace App;

use Illuminate\Database\Eloquent\{Model, Relations\BelongsTo};
use Illuminate\Support\Str;

final class Post extends Model
{
    protected $casts = ['tags' => 'array'];

    public function author(): BelongsTo
    {
        return $this->belongsTo(Author::class);
    }

    public function getExcerptAttribute(): string
    {
        return Str::words($this->body, 12);
    }
}
