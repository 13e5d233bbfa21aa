{% load languages %}{% offered_languages as languages %}<?xml version="1.0" encoding="UTF-8"?>
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
{% for address in addresses %}
  <url><loc>{{ address }}</loc></url>
  {% for code, name in languages %}<url><loc>{{ address|in_language:code }}</loc></url>{% endfor %}
{% endfor %}
</urlset>
