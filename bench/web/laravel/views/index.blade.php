@extends('layout')
@section('title', 'Page ' . $posts->currentPage())
@section('content')
  @foreach ($posts as $post)
    <h2 @class(['first' => $loop->first])><a href="{{ route('show', $post, false) }}">{{ $post->title }}</a></h2>
    <small>{{ $post->author->name }}, {{ $post->created_at->format('j M Y') }}, {{ implode(', ', $post->tags) }}</small>
    <p>{{ $post->excerpt }}</p>
  @endforeach
  {{ $posts->links() }}
@endsection
